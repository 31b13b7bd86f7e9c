"""Words that say whether a phrase can move into the Vorfeld, or out of it."""

from .lexicon import CONNECTIVES, PLACE_ADVERBS, TIME_ADVERBS
from .wordlists import words

MOVABLE_ADVERBS = (TIME_ADVERBS | PLACE_ADVERBS | CONNECTIVES) - words("""
    aber doch auch denn so und oder also sonst da nie immer selten nirgends links rechts oben unten
    dazu dafür davon darauf daraus darin darüber darunter damit dagegen davor daneben
""")
# Each of these takes the phrase after it into its scope, so that phrase must stay.
SCOPE_WORDS = words("""
    nicht auch nur erst schon bereits noch sogar allein bis etwa fast gerade besonders allem zwar
    sowohl weder entweder kaum nie insbesondere ausschließlich vorwiegend überwiegend meist direkt
""")
BOUND_WORDS = words("nicht kein keine keinen keinem keiner nichts niemand einander selbst sich")
FRAMING_PREPOSITIONS = words("in an seit während nach vor ab bei")
