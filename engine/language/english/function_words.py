"""The closed word classes, which the dictionary leaves out or misreads ("in" as inches)."""


def words(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


BE = words("be am is are was were been being 're 'm")
HAVE = words("have has had having 've 'd")
DO = words("do does did")
MODALS = words("can could may might must shall should will would")
ARTICLES = words("a an the")
POSSESSIVES = words("my your his her its our their")
SUBJECTS = words("i you he she it we they")
OBJECTS = words("me you him her it us them")
OPENS_AN_OBJECT = ARTICLES | POSSESSIVES | OBJECTS
NEGATIONS = words("not n't never no nobody nothing none neither nor cannot without")
PREPOSITIONS = words("""
    about above across after against along among around as at before behind below beneath beside
    besides between beyond by despite down during except for from in inside into like near of off
    on onto out outside over per since than through throughout till to toward towards under unlike
    until up upon via with within without
""")
CONJUNCTIONS = words("""
    after although and as because before but if nor once or since so than that though till unless
    until when whenever where whereas wherever whether while yet
""")
DETERMINERS = words("""
    a all an another any both each either enough every few fewer less many more most much neither
    no other several some such that the these this those
""")
NUMBERS = words("""
    zero one two three four five six seven eight nine ten eleven twelve twenty thirty forty fifty
    sixty seventy eighty ninety dozen hundred thousand million billion
""")

# A word's alternatives are the members of any class that it belongs to.
CLASSES = (
    MODALS,
    POSSESSIVES,
    SUBJECTS,
    OBJECTS,
    PREPOSITIONS,
    CONJUNCTIONS,
    DETERMINERS,
    words("am is are was were has have had do does did be been being"),
    words("""
        aren't can't couldn't didn't doesn't don't hadn't hasn't haven't isn't mustn't needn't
        shouldn't wasn't weren't won't wouldn't
    """),
    words("besides however instead meanwhile moreover nevertheless otherwise therefore thus"),
    words("mine yours his hers ours theirs"),
    words("myself yourself himself herself itself ourselves yourselves themselves"),
    words("how however what whatever when where which whichever who whoever whom whose why that"),
    words("""
        anybody anyone anything everybody everyone everything nobody none nothing others somebody
        someone something
    """),
)
# Where one of a group stands, the others mostly can too.
INTERCHANGEABLE = tuple(
    words(group)
    for group in (
        "although though while whereas", "as because since", "till until", "but yet",
        "as once when whenever while", "if once when whenever", "if whether", "that which who",
        "however nevertheless", "therefore thus", "besides moreover", "each every",
        "can could may might", "must should", "shall will", "below beneath under", "above over",
        "beside by near", "among between", "on onto upon", "in inside within", "to toward towards",
        "through throughout", "about around", "anybody anyone", "everybody everyone",
        "somebody someone", "few several some",
    )
)  # fmt: skip
FUNCTION_WORDS = frozenset().union(*CLASSES)
