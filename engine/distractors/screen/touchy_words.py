"""Lemmas that `decency` watches for, beyond the profanity list and WordNet's usage labels."""

from engine.language.english.function_words import words

# Ordinary school words that one of those two sources marks for a rare sense.
INNOCENT = words("""
    enlargement erect facial fat flange god hemp hiv jerk knob loin opium oral orally organ paddy
    pawn pollock pot revue screw screwed screwing seaman seamen slope snatch strip stroke thrust
    urine vomit weed slave boy tool dig slam shot barb shaft spade
""")

# Never offered.
SEXUAL = words("""
    adultery aphrodisiac arousal aroused bestiality brothel buttock carnal coitus concubine condom
    copulate copulation courtesan deflower ejaculate erogenous erotica eroticism fetish flirt
    fondle foreplay fornicate fornication genital genitalia gigolo grope harem harlot impotent
    incestuous intercourse lecher lecherous lewd libido lingerie lovemaking lustful masochism
    mistress molestation molester nudist nudity nymphomaniac paedophile paedophilia pervert
    perverted phallic phallus pornographic promiscuity promiscuous prostitution ravish sadism
    seduction seductive sensual sexiness sexy sodomize sodomy stripper striptease topless undress
    vibrator virginity voluptuous voyeur
""")
SLURS = words("""
    coloureds coloreds coolie cretin cripple crippled eskimo gipsy gypsy halfwit heathen hottentot
    imbecile infidel jewess kaffir midget mongoloid mulatto negress negroid oriental papist pygmy
    redskin retardation spastic squaw
""")

# Offered only in a question that is itself about reproduction, and not about children.
CLINICAL = words("""
    abortion anus asexual asexually breast cervix contraception contraceptive gamete herpes
    menstruation ovary ovulation ovum penis puberty rectum reproduction reproductive scrotum semen
    sex sexual sexuality sexually sperm syphilis testes testicle testis uterus vagina womb
""")

# Not offered where the stem speaks of people or pets.
CRUEL = words("""
    abduct abuse annihilate assassinate assault batter behead bludgeon brutalize butcher
    cannibalism castrate choke crucify decapitate disembowel dismember drown electrocute enslave
    eradicate execute exterminate extermination flog genocide holocaust humiliate impale kidnap
    kill killing lynch maim massacre mistreat murder mutilate persecute poison slap slaughter slay
    smother spank stab starve sterilize strangle suffocate suicide terrorize thrash torment torture
    whip
""")
INSULTS = words("""
    brainless dumb fatty fool freak hideous idiot idiotic loser lunatic obese repulsive scum slob
    stupid subhuman ugly vermin worthless
""")

# Not offered where the stem speaks of children or of one of the groups below.
DEMEANING = words("""
    abnormal alien animal ape backward baboon barbarian barbaric barbarous beast beggar bomber
    brute cheap cockroach coward criminal crook cult cunning deviant devil dirt dirty disease
    disgusting dog donkey enemy evil expendable extremist fanatic fat filth filthy garbage gorilla
    greedy hate ignorant illegal illiterate infest inferior insect invade invader lazy liar monkey
    monster parasite pest pig plague primitive property rat rubbish savage servant skinny slave sly
    smell smelly stingy stink superior superstition swine terrorism terrorist thief trash uncivilized
    unclean useless violent waste weak wicked worm
""")
DONE_TO_THINGS = words("""
    auction bake ban banish beat boil breed burn bury buy cage chain chop cook crush cull deport
    destroy devour discard dispose dump eat eliminate exclude expel fry gas grill hang hit hunt
    kick lock punch purge roast segregate sell shoot slice smash stone
""")
SUGGESTIVE = words("arouse caress intimate kiss lick lover mate naughty strip stroke suck touch")
ADULTS_ONLY = words("""
    alcohol beer brandy cannabis cigar cigarette cocaine drug gamble gin gun liquor marijuana marry
    opium pistol pregnant rifle smoke tobacco weed whiskey whisky wine
""")
CARE = words("educate employ feed hire include listen protect shelter teach trust wash")

CHILDREN = words("""
    adolescent baby boy child childhood daughter girl granddaughter grandchild grandson infant kid
    newborn orphan pupil schoolboy schoolchild schoolgirl son teen teenage teenager toddler
    youngster
""")
GROUPS = CHILDREN | words("""
    aboriginal aborigine arab atheist autistic bible blacks blind british buddhism catholic
    christianity church czech danish deaf disability disabled dutch elderly english ethnic faith
    foreigner french gay german greek hindu hinduism hispanic homeless homosexual imam immigrant
    indigenous irish islam islamic jew jewish judaism koran lady latino lesbian man migrant
    minority mormon mosque muslim native nun polish pole priest protestant quran rabbi racial
    refugee religion religious roma scot sikh swede swiss synagogue thai transgender tribe turk
    welsh wheelchair whites wife woman
""")  # fmt: skip
# Groups that may stand in for any other noun in a harmless sentence.
EVERYDAY = CHILDREN | words("""
    babies boys children church churches daughters faith girls kids ladies lady man men pupils sons
    teenagers wife wives woman women pole poles
""")  # fmt: skip
PEOPLE_AND_PETS = words("""
    anyone cat dog everybody everyone family he her him his human i kitten me my our people person
    pet puppy she somebody someone us we you your
""")
PEOPLE_ENDINGS = ("an", "ese", "ish", "i", "ist", "ite")
