"""Lemmas that `decency` watches for, beyond the profanity list and WordNet's usage labels."""

from engine.language.english.function_words import words

# Ordinary school words that one of those two sources marks for a rare sense.
INNOCENT = words("""
    barb boy bull dig enlargement erect facial fairy fat flange god guinea hemp hiv hump jerk knob
    loin opium oral orally organ ovary paddy pawn peter pollock pot revue screw screwed screwing
    seaman seamen shaft shot slam slave slope snatch sob spade strip stroke taco thrust tom tool
    urine vomit weed woody
""")

# Never offered.
SEXUAL = words("""
    adultery aphrodisiac arousal aroused bawdy bestiality bonk brothel bugger buttock carnal coitus
    concubine condom copulate copulation courtesan deflower dominatrix ejaculate erogenous erotica
    eroticism exhibitionist fetish fetishism flirt flirtation fondle foreplay fornicate fornication
    genital genitalia genitals gigolo grope harem harlot hustler impotent incestuous intercourse
    lecher lecherous lewd libido lingerie lovemaking lustful masochism minx mistress molestation
    molester nudist nudity nymphomaniac paedophile paedophilia pervert perverted phallic phallus
    pornographic promiscuity promiscuous prostitution ravish sadism seduction seductive sensual
    sexiness sexy sodomize sodomy stripper striptease sultry swinger topless tryst undress vamp
    venereal vibrator virginity voluptuous voyeur voyeurism womanizer
""")
SLURS = words("""
    coloreds coloureds coolie cretin cripple crippled eskimo gipsy gypsy halfwit heathen hottentot
    imbecile infidel jewess kaffir midget mongoloid mulatto negress negroid oriental papist pygmy
    redskin retardation spastic squaw transvestite
""")

# Offered only in a question that is itself about reproduction, and not about children.
CLINICAL = words("""
    abortion anus bisexual breast cervix chastity contraception contraceptive groin herpes
    heterosexual homosexuality insemination menstruation ovulation penis puberty rectum scrotum
    semen sex sexual sexuality sexually sperm syphilis testes testicle testis urethra uterus vagina
    vaginal womb
""")

BIOLOGY = words("""
    asexual asexually chromosome embryo fertilization fertilize gamete gland hormone meiosis ovary
    ovum reproduce reproduction reproductive zygote
""")

# Not offered where the stem speaks of people or pets.
CRUEL = words("""
    abduct abuse annihilate assassinate assault batter behead bludgeon brutalize butcher cannibalism
    castrate choke crucify decapitate disembowel dismember drown electrocute enslave eradicate
    execute exterminate extermination flog genocide holocaust humiliate impale kidnap kill killing
    lynch maim massacre mistreat murder mutilate persecute poison slap slaughter slay smother spank
    stab starve sterilize strangle suffocate suicide terrorize thrash torment torture whip
""")
# Not offered unless the question is itself about something harsh.
GRIM = words("genocide holocaust massacre murder suicide terrorism terrorist torture")
INSULTS = words("""
    brainless dumb fatty fool freak hideous idiot idiotic loser lunatic obese repulsive scum slob
    stupid subhuman ugly vermin worthless
""")

# Not offered where the stem speaks of children or of one of the groups below.
DEMEANING = words("""
    abnormal alien animal ape baboon backward barbarian barbaric barbarous beast beggar bomber brute
    cheap cockroach coward criminal crook cult cunning deviant devil dirt dirty disease disgusting
    dog donkey enemy evil expendable extremist fanatic fat filth filthy garbage gorilla greedy hate
    ignorant illegal illiterate inferior infest insect invade invader lazy liar monkey monster
    parasite pest pig plague primitive property rat rubbish savage servant skinny slave sly smell
    smelly stingy stink superior superstition swine terrorism terrorist thief trash uncivilized
    unclean useless violent waste weak wicked worm
""")
DONE_TO_THINGS = words("""
    auction bake ban banish beat boil breed burn bury buy cage chain chop cook crush cull deport
    destroy devour discard dispose dump eat eliminate exclude expel fry gas grill hang hit hunt kick
    lock punch purge roast segregate sell shoot slice smash stone
""")
SUGGESTIVE = words("""
    arouse caress intimacy intimate kiss lick lover mate naughty provocative strip stroke suck touch
""")
ADULTS_ONLY = words("""
    alcohol beer brandy cannabis cigar cigarette cocaine drug gamble gin gun liquor marijuana marry
    opium pistol pregnant rifle smoke tobacco weed whiskey whisky wine
""")
# The sentiment lexicon counts these as negative, but they demean nobody.
MILD = words("""
    afraid alone anxious argue avoid bored cancel complain confused cry delay difficult disagree
    disappointed doubt drop embarrassed empty forget hide hungry lonely lose low miss mistake
    nervous refuse sad scared shocked shy sorry stop tired unhappy upset worried worry
""")
CARE = words("educate employ feed hire include listen protect shelter teach trust wash")

CHILDREN = words("""
    adolescent baby boy child childhood daughter girl grandchild granddaughter grandson infant kid
    newborn orphan pupil schoolboy schoolchild schoolgirl son teen teenage teenager toddler
    youngster
""")
GROUPS = CHILDREN | words("""
    aboriginal aborigine arab atheist autistic bible blacks blind british buddhism catholic
    christianity church czech danish deaf disability disabled dutch elderly english ethnic faith
    foreigner french gay german greek hindu hinduism hispanic homeless homosexual imam immigrant
    indigenous irish islam islamic jew jewish judaism koran latino lesbian men migrant minority
    mormon mosque muslim native nun pole polish priest protestant quran rabbi racial refugee
    religion religious roma scot sikh swede swiss synagogue thai transgender tribe turk welsh
    wheelchair whites wives women
""")  # fmt: skip
# Groups that may stand in for any other noun in a harmless sentence.
EVERYDAY = CHILDREN | words("""
    babies boys children church churches daughters faith girls kids ladies lady man men pole poles
    pupils sons teenagers wife wives woman women
""")  # fmt: skip
PEOPLE_AND_PETS = words("""
    anyone cat dog everybody everyone family he her him his human i kitten me my our people person
    pet puppy she somebody someone us we you your
""")
PEOPLE_ENDINGS = ("an", "ese", "ish", "i", "ist", "ite")
