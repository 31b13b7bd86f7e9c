"""Words that bear on how a term is spelled."""

from .wordlists import words

BRANDS = words("""
    JavaScript TypeScript GitHub GitLab YouTube LinkedIn WhatsApp PayPal PowerPoint PowerShell
    WordPress OpenStreetMap LibreOffice MySQL PostgreSQL SQLite MongoDB iOS macOS iPhone iPad eBay
    LaTeX JUnit NumPy TensorFlow PyTorch TikTok ChatGPT jQuery
""")
# An English adjective and its noun are two words in German too, as are some names of places.
STANDS_ALONE = words("""
    open social big digital linked smart deep new best artificial virtual augmented continuous
    public private visual natural civic creative free fake hot cold close distant critical oral
    cultural computational semantic named responsive corporate mobile global local happy fast
    hard soft high low black white red green blue dark real mixed blended shared remote
    machine citizen san santa saint los las rio bad
""")
# What follows these is another noun: "eine Menge Daten", "das Thema Sicherheit".
TAKES_NOUN = words("""
    art menge reihe anzahl sorte stück paar gruppe glas tasse flasche kilo liter thema begriff
    bereich fach stadt land firma familie herr frau anfang mitte ende richtung
""")
PLURAL_ENDINGS = ("e", "n", "er", "el", "s")
COMPANIES = words("GmbH AG KG SE Inc Ltd")

_BEFORE_Z = words("poten differen essen substan sequen existen referen")
_BEFORE_GRAF = words("""
    bio biblio geo typo topo karto demo ortho mono para krypto ethno ikono choreo lexiko paläo
    historio tomo litho kalli tele porno
""")
_OTHER_DOUBLETS = words("""
    grafik/graphik grafisch/graphisch fotograf/photograph fotovolt/photovolt fotosynth/photosynth
    fantas/phantas mikrofon/mikrophon saxofon/saxophon delfin/delphin selbstständig/selbständig
    aufwendig/aufwändig albtr/alptr joghurt/jogurt spaghetti/spagetti thunfisch/tunfisch
    sinfoni/symphoni kosinus/cosinus kalzium/calcium silizium/silicium
""")
# Parts of words in two spellings. Where a text uses both as often, the first is kept.
DOUBLETS = [
    *((f"{start}z{end}", f"{start}t{end}") for start in _BEFORE_Z for end in ("ial", "iell")),
    *((f"{start}graf", f"{start}graph") for start in _BEFORE_GRAF),
    *(tuple(pair.split("/")) for pair in _OTHER_DOUBLETS),
]
# These may be one word or two. The prepositions are only that before their noun phrase.
SPLIT_PREPOSITIONS = (
    "mit Hilfe, auf Grund, an Stelle, von Seiten, zu Gunsten, zu Ungunsten, zu Lasten"
)
SPLIT_WORDS = (
    "so dass, zu Grunde, in Frage, zu Hause, zu Stande, im Stande, zu Tage, kennen lernen, "
    "kennen gelernt, so genannte, so genannten, so genannter, so genanntes, so genanntem"
)
