"""The engine's memory: one array of 64-bit words, which compiled code calls `m`.

    registers | a word for each variable | regions, each found through a register | the trail

A *small* variable has all its values in 0 to 62, and its word `m[BITS + variable]` is their set.
Any other is *wide*, and its word is `~address` of a record that holds its bounds and, if it spans
at most `BITMAP_SPAN` values, a bitmap of them. Without a bitmap only the bounds can move.

The trail holds pairs of an address and its old word, with a frame for each decision among them.
"""

LARGEST_SMALL = 62
BITMAP_SPAN = 1024

# Registers.
(
    # Where each region starts.
    LISTS,  # for each variable and event, where its watchers start
    PEERS,  # for each of the first variables, the set of those that must differ from it
    WEIGHTS,  # for each variable, how much it has had to do with conflicts
    ORDER,  # variables to decide first, in this order
    CANDIDATES,  # the variables to choose from after those
    FIXED,  # a stack of variables that have just lost all values but one
    SOLUTION,
    SCRATCH,
    # Constants.
    VARIABLE_COUNT,
    PEER_WORDS,
    ORDER_COUNT,
    ADVISED_COUNT,  # this many of those are the model's advice, and take their highest value first
    ANSWER_COUNT,  # the candidates after this many only witness a solution
    CANDIDATE_COUNT,
    TRAIL_LIMIT,  # past this, the trail may not have room for another decision
    OBJECTIVE,  # a variable, or NONE
    MAXIMIZE,
    COUNT_ONLY,
    # State that backtracking restores.
    ORDER_DONE,
    CANDIDATES_DONE,
    # State that it does not.
    TRAIL_TOP,
    FRAME,  # the latest decision, or NONE
    EPOCH,  # changes with each decision made or undone
    FIXED_COUNT,
    MUST_BACKTRACK,
    COST_LOW,
    COST_HIGH,
    BUMP,  # what the next conflict adds to a weight
    RESTART_AT,  # a number of conflicts
    LUBY_ROUND,
    LUBY_TERM,  # of the sequence 1, 1, 2, 1, 1, 2, 4..., or 0 if restarts are geometric
    CLOCK,  # gives propagators fresh marks, so that they need not clear old ones
    WORK,  # what is left of this call's allowance
    DECISIONS,
    CONFLICTS,
    SOLUTIONS,
    LAST_DECIDED,
    SUSPECT,  # an all-different that may have too few values, or NONE
    SUSPECT_AT,  # the number of conflicts before which there will be no new one
    QUEUES,  # the first and last propagator of each priority
) = range(40)
PRIORITIES = 3
BITS = QUEUES + 2 * PRIORITIES

NONE = -1
NEVER = 2**62
FIRST_RESTART = 100  # conflicts

# A wide variable's record. Bit `i` of its bitmap stands for the value `BASE + i`.
SAVED_IN, BASE, WORDS, LOW, HIGH, BITMAP = range(6)

# A propagator's record. `NEXT` links it into a queue, and is `IDLE` when it is in none.
KIND, PRIORITY, ARITY, SCOPE_AT, DATA_AT, NEXT, PROPAGATOR_SIZE = range(7)
IDLE = -2

# A decision's frame: the variable was held between two values.
PARENT, DECIDED, FROM, TO, IS_WITNESS, FRAME_SIZE = range(6)

# What a propagator waits for. Exclusions are run straight from the stack of fixed variables.
ON_CHANGE, ON_FIX, ON_ZERO, ON_ONE, ON_EXCLUDE, EVENTS = range(6)

# Kinds of propagator. Those before `EQUAL` are not woken by their own changes.
(
    EXCLUSION,
    CLAUSE,
    PAIR,
    DIAGRAM,
    VALUE_SETS,
    AT_MOST,
    UNEQUAL,
    EQUAL,
    ALL_DIFFERENT,
    TABLE,
    ELEMENT,
) = range(11)

# Why the kernel returned.
PAUSED, FOUND, EXHAUSTED, NEEDS_ROOM = range(4)
