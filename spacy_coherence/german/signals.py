"""Words that tell what a writer means, where a check might see a fault."""

import re

from .lexicon import NEGATIONS
from .wordlists import words

FAMILIAR_ADDRESS = words(
    "du dich dir dein deine deinem deinen deiner deines euch euer eure eurem euren eurer eures"
)
POLITE_ADDRESS = words("Sie Ihnen Ihre Ihrem Ihren Ihrer Ihres")
# What instructions ask for again and again.
STEP_VERBS = words("klicken drücken tippen bestätigen warten wählen speichern rühren wiederholen")
# These abbreviations need no explanation, so one that comes much later is not late.
WELL_KNOWN = words("EU USA UN UNO NATO EZB IWF DDR BRD KI IT PC PDF URL USB HTML XML WLAN LED")
# Beside these, an indefinite noun is no particular thing.
NOT_THIS_ONE = NEGATIONS | words(
    "man auch noch wieder erneut früher gibt gab brauchen benötigen suchen wünschen"
)
RELATIVE = re.compile(
    r"(?:vater|mutter|bruder|schwester|sohn|tochter|onkel|tante|enkel|neffe|nichte|cousine?"
    r"|ehemann|ehefrau|gatte|gattin|witwe|gründer|namensgeber)(?:in|s)?$"
)
# After these, a noun has the form that it has in the dictionary.
BEFORE_PLAIN_NOUNS = words("der die das dem ein eine einer einem am beim im vom zum zur")
