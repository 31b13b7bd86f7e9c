"""The German verbs that are not regular: the infinitive, and "er …" in the present and the past."""

from .wordlists import words

STRONG_VERBS = """
    backen bäckt buk, befehlen befiehlt befahl, beginnen beginnt begann, beißen beißt biss,
    bergen birgt barg, bersten birst barst, bewegen bewegt bewog, biegen biegt bog,
    bieten bietet bot, binden bindet band, bitten bittet bat, blasen bläst blies,
    bleiben bleibt blieb, braten brät briet, brechen bricht brach, brennen brennt brannte,
    bringen bringt brachte, denken denkt dachte, dreschen drischt drosch, dringen dringt drang,
    dürfen darf durfte, empfehlen empfiehlt empfahl, erklimmen erklimmt erklomm,
    erlöschen erlischt erlosch, erschrecken erschrickt erschrak, erwägen erwägt erwog,
    essen isst aß, fahren fährt fuhr, fallen fällt fiel, fangen fängt fing, fechten ficht focht,
    finden findet fand, flechten flicht flocht, fliegen fliegt flog, fliehen flieht floh,
    fließen fließt floss, fressen frisst fraß, frieren friert fror, geben gibt gab,
    gebären gebärt gebar, gedeihen gedeiht gedieh, gehen geht ging, gelingen gelingt gelang,
    gelten gilt galt, genesen genest genas, genießen genießt genoss, geschehen geschieht geschah,
    gewinnen gewinnt gewann, gießen gießt goss, gleichen gleicht glich, gleiten gleitet glitt,
    glimmen glimmt glomm, graben gräbt grub, greifen greift griff, gären gärt gor, haben hat hatte,
    halten hält hielt, heben hebt hob, heißen heißt hieß, helfen hilft half, hängen hängt hing,
    kennen kennt kannte, klingen klingt klang, kneifen kneift kniff, kommen kommt kam,
    kriechen kriecht kroch, können kann konnte, laden lädt lud, lassen lässt ließ,
    laufen läuft lief, leiden leidet litt, leihen leiht lieh, lesen liest las, liegen liegt lag,
    lügen lügt log, meiden meidet mied, melken melkt molk, messen misst maß,
    misslingen misslingt misslang, mögen mag mochte, müssen muss musste, nehmen nimmt nahm,
    nennen nennt nannte, pfeifen pfeift pfiff, preisen preist pries, quellen quillt quoll,
    raten rät riet, reiben reibt rieb, reiten reitet ritt, reißen reißt riss, rennen rennt rannte,
    riechen riecht roch, ringen ringt rang, rinnen rinnt rann, rufen ruft rief, saufen säuft soff,
    saugen saugt sog, schaffen schafft schuf, scheiden scheidet schied, scheinen scheint schien,
    scheißen scheißt schiss, schelten schilt schalt, scheren schert schor, schieben schiebt schob,
    schießen schießt schoss, schlafen schläft schlief, schlagen schlägt schlug,
    schleichen schleicht schlich, schleifen schleift schliff, schließen schließt schloss,
    schlingen schlingt schlang, schmeißen schmeißt schmiss, schmelzen schmilzt schmolz,
    schneiden schneidet schnitt, schreiben schreibt schrieb, schreien schreit schrie,
    schreiten schreitet schritt, schweigen schweigt schwieg, schwellen schwillt schwoll,
    schwimmen schwimmt schwamm, schwinden schwindet schwand, schwingen schwingt schwang,
    schwören schwört schwor, sehen sieht sah, sein ist war, senden sendet sandte,
    sieden siedet sott, singen singt sang, sinken sinkt sank, sinnen sinnt sann, sitzen sitzt saß,
    sollen soll sollte, speien speit spie, spinnen spinnt spann, sprechen spricht sprach,
    sprießen sprießt spross, springen springt sprang, stechen sticht stach, stehen steht stand,
    stehlen stiehlt stahl, steigen steigt stieg, sterben stirbt starb, stieben stiebt stob,
    stinken stinkt stank, stoßen stößt stieß, streichen streicht strich, streiten streitet stritt,
    tragen trägt trug, treffen trifft traf, treiben treibt trieb, treten tritt trat,
    trinken trinkt trank, trügen trügt trog, tun tut tat, verbleichen verbleicht verblich,
    verderben verdirbt verdarb, verdrießen verdrießt verdross, vergessen vergisst vergaß,
    verlieren verliert verlor, verschleißen verschleißt verschliss, verzeihen verzeiht verzieh,
    wachsen wächst wuchs, waschen wäscht wusch, weben webt wob, weichen weicht wich,
    weisen weist wies, wenden wendet wandte, werben wirbt warb, werden wird wurde,
    werfen wirft warf, wiegen wiegt wog, winden windet wand, wissen weiß wusste, wollen will wollte,
    wringen wringt wrang, ziehen zieht zog, zwingen zwingt zwang
"""
# These have a weak past too, mostly in another sense, or share a form with a strong verb.
ALSO_WEAK = tuple(
    words(
        "backen bewegen erschrecken fällen gären gelangen glimmen hängen melken saugen schaffen "
        "schalten scheren schleifen senden sieden weben aufweichen einweichen wenden wiegen wogen"
    )
)
# These only look like a prefix and a strong verb.
ONLY_WEAK = tuple(
    words(
        "beantragen beauftragen begleiten beinhalten bemitleiden bereiten bescheren handhaben "
        "ratschlagen umringen veranlassen veranschlagen verleiden verschwenden"
    )
)
# "ich …" is as "er …" in the present.
LIKE_THIRD_PERSON = ("dürfen", "können", "mögen", "müssen", "sollen", "wissen", "wollen")
