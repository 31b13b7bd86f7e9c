"""Closed classes of German words that show where a sentence ends. All are in lower case."""


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Abbreviations that lead up to something, and so end no sentence.
LEADING_ABBREVIATIONS = words("""
    bspw bzgl bzw ca cand cf d.h dipl dir dr dres einschl ehem evtl exkl fa fr frl gebr gem ggf
    ggfs ggü hl hr hrn hrsg i.s.d i.s.v i.v.m ing inkl insb insbes lt mag med mme mr mrs nr
    pfr prof rd resp sog st v.a vgl vs z.b zb zit zzgl
""")

# Abbreviations that may also be the last word of a sentence. Those without a vowel, and those
# with a stop inside, are known by their shape.
ABBREVIATIONS = words("""
    abb abg abh abk abl abs abschn abt adj adr ags ahd akad akt al allg alt altgr amerik amtl anh
    anl anm anz apr arab arch aufl aug ausg ausl az bayer bearb begr beil beisp bes beschl
    betr bev bez bgbl biol bsp btto bundesgesetzbl bzb chem co corp dat dept desgl dez di diss do
    doz drs drucks ebd ed eidg eig eigtl einl einw engl entspr erg erl erw esq etc europ ev evang
    ext fam feb febr fig fol forts franz frz geb gef gegr geh gen geogr ges gesch gest gez griech
    habil hebr hist ibid inc ind inh inst int intern ital jahrh jan jap jew jul jun jur kap kath
    kaufm kfm kgl komm konj kto lat lfd lit ltd ma mass mat math max mediz mehrw mi mia mill min
    mind mio mitgl mo mod mrd nachf nat neg niederl nov obj od oec okt op ord orig österr pers
    pharm phil pkt poln pol port pos präs priv prot proz psych publ quart red ref reg rel rer
    röm rspr russ sa schweiz sek sen sep sept ser span spez stellv stk tab techn tel theol tsd
    türk übers uff univ unterabs urspr urt usf usw uvm verf verh verl verm vers verw vol vorm vors
    wiss zeitschr ziff zus
""")
# These are also plain words, which often end a sentence.
ALSO_WORDS = words("""
    akt alt art dir gen jan mag mass max mill mod pol port rat so span verl vers sen sek mia
    fig tab tel wiss ma mo do di mi sa al
""")

MONTHS = words(
    "januar jänner februar märz april mai juni juli august september oktober november dezember"
)
MONTH_FORMS = MONTHS | words("feber jan feb febr mär mrz apr jun jul aug sep sept okt nov dez")

# What is counted with an ordinal number.
COUNTED = MONTH_FORMS | words("""
    advent akt armee auflage aufl band bataillon bezirk buch bundesliga bundestag division etage
    etappe fc geburtstag grades halbjahr halbzeit hälfte hilfe instanz jahrestag jahrgang jh jhd
    jhdt jahrh jahrhundert jahrhunderts jahrtausend jahrtausends jubiläum kammer kapitel klasse
    konzil korps lebensjahr lebensjahres legislaturperiode lesung liga mal mannschaft minute monat
    mose obergeschoss og ordnung person platz preis quartal rang regiment reich reihe runde
    satz semester senat sinfonie sitzung spielminute spieltag stelle stock strafkammer stunde
    symphonie tag teil todestag wahlperiode weltkrieg weltkriegs weltkrieges woche zivilsenat
""")

DETERMINERS = words("""
    der die das des dem den ein eine einer eines einem einen am im vom zum zur beim ins ans aufs
    dieser diese dieses diesem diesen jeder jede jedes jedem jeden kein keine keiner keinem keinen
    sein seine seiner seines seinem seinen ihr ihre ihrer ihres ihrem ihren mein meine meiner
    meines meinem meinen dein deine deiner deines deinem deinen unser unsere unserer unseres
    unserem unseren euer eure eurer eurem euren dessen deren
""")

PREPOSITIONS = words("""
    ab an anhand angesichts anstatt auf aufgrund aus außer ausser außerhalb bei bis durch entgegen
    für gegen gegenüber gemäß hinter in infolge innerhalb laut mit mithilfe nach neben ohne per pro
    seit statt trotz um unter über von vor während wegen zu zwischen
""")

CONJUNCTIONS = words("""
    aber als bevor da dass daß denn doch falls indem nachdem ob obgleich obwohl oder seitdem sobald
    sofern solange sondern soweit sowie sowohl und weder weil wenn wie entweder
""")

AUXILIARIES = words("""
    ist sind war waren wird werden wurde wurden hat haben hatte hatten hätte kann können konnte
    könnte muss müssen soll sollen sollte sollten darf will wäre gibt
""")

ENGLISH_OPENERS = words("the this these that it he she they we there but however")

# Capitalised only where a sentence begins. Polite "Sie" is the one exception worth the risk.
OPENERS = (DETERMINERS | PREPOSITIONS | CONJUNCTIONS) | words("""
    ich du er sie es wir man ihm ihn ihnen mich mir dich uns euch dies jene jener jenes solche
    solch alle alles allen beide beides viele vieles vielen einige manche mancher mehrere wenige
    andere weitere nichts niemand jemand etwas wer wen wem was wo wann warum wieso weshalb woher
    wohin wozu womit wodurch wobei welche welcher welches welchen
    allein allerdings also andererseits anders anfangs anschließend auch außerdem ausserdem bald
    bereits besonders bisher bislang bitte dabei dadurch dafür dagegen daher damals damit danach
    daneben dann daran darauf daraufhin daraus darin darüber darum darunter davon davor dazu
    demnach dennoch derzeit deshalb deswegen dort ebenfalls ebenso eigentlich einerseits einmal
    endlich erst erstens etwa fast ferner folglich früher ganz genau gerade gestern gleichwohl
    gleichzeitig heute hier hierbei hierfür hierzu hingegen hinzu immer immerhin insgesamt insofern
    inzwischen ja je jedenfalls jedoch jetzt kaum leider letztlich manchmal mehr meist meistens
    mittlerweile natürlich nein nicht nie noch nun nur offenbar oft plötzlich schließlich
    schliesslich schon sehr selbst so sogar somit sonst später stattdessen tatsächlich trotzdem
    überall übrigens vielleicht vielmehr vorher weiter weiterhin wieder zudem zuerst zugleich
    zuletzt zumindest zunächst zusammen zusätzlich zuvor zwar zweitens zwei drei vier fünf
""")
OPENERS |= AUXILIARIES | ENGLISH_OPENERS

# Openers that are also nouns or parts of names.
NOMINALISED = words("""
    ja nein nichts mehr zwei drei vier fünf bitte dank laut von ab pro per sein je
    andere anders weitere aus allen gegenüber viele wen
""")
# A title or a name may follow a noun that ends so.
WORKS = tuple(
    words("""
    aufsatz ballade bild dokumentation essay filmen gasthaus gemälde hotel märchen sammlung straße
    studie titeln untersuchung werke werken zeitschrift album ausstellung
    band blatt buch drama erzählung film fraktion gedicht gruppe hit initiative
    kampagne komödie krimi lied magazin motto name namen namens novelle oper partei programm projekt
    reihe roman schrift sendung serie show single song stück thema titel verein werk zeitung
""")
)

POLITE = words("sie ihr ihre ihrer ihres ihrem ihren ihnen du dich dein deine euch euer eure")

# After a hyphen and a space these are words of their own, as in "Ein- und Ausgang".
AFTER_OPEN_HYPHEN = words("""
    und oder bzw beziehungsweise sowie als wie bis noch aber sondern respektive resp statt anstatt
    versus vs kontra ich wir man das nicht auch and or to
""")

# Frequent in the one language, and no frequent word of its neighbours.
ONLY_GERMAN = words("""
    und ist nicht sich auf für eine einen einem einer eines ein mit von zu zum zur im vom beim auch
    wird werden wurde wurden sind nach bei aus über durch dass daß wir ich sie ihr ihre ihren ihrer
    ihm ihn ihnen sein seine seinen seiner haben habe hatte hatten kann können muss müssen soll
    sollen sollte noch nur oder aber wenn schon sehr mehr diese dieser dieses diesem diesen kein
    keine keinen gibt jetzt dann doch damit dabei dafür deshalb weil immer wieder zwischen gegen
    ohne unter viele etwas nichts uns mich dich euch mein meine unsere heute zwei drei bitte
""")
ONLY_ENGLISH = words("""
    the and that with this which from have has were been they their there she his it its you your
    would could should not are but what when who about after said
""")
