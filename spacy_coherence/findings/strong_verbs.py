"""The German verbs that are not regular: the infinitive, and "er …" in the present and the past."""

STRONG_VERBS = """
    backen backt backte, befehlen befiehlt befahl, beginnen beginnt begann, beißen beißt biss,
    bergen birgt barg, biegen biegt bog, bieten bietet bot, binden bindet band, bitten bittet bat,
    blasen bläst blies, bleiben bleibt blieb, braten brät briet, brechen bricht brach,
    brennen brennt brannte, bringen bringt brachte, denken denkt dachte, dringen dringt drang,
    dürfen darf durfte, empfehlen empfiehlt empfahl, erlöschen erlischt erlosch,
    erschrecken erschrickt erschrak, erwägen erwägt erwog, essen isst aß, fahren fährt fuhr,
    fallen fällt fiel, fangen fängt fing, fechten ficht focht, finden findet fand,
    fliegen fliegt flog, fliehen flieht floh, fließen fließt floss, fressen frisst fraß,
    frieren friert fror, geben gibt gab, gedeihen gedeiht gedieh, gehen geht ging,
    gelingen gelingt gelang, gelten gilt galt, genießen genießt genoss,
    geschehen geschieht geschah, gewinnen gewinnt gewann, gießen gießt goss,
    gleichen gleicht glich, gleiten gleitet glitt, graben gräbt grub, greifen greift griff,
    haben hat hatte, halten hält hielt, hängen hängt hing, heben hebt hob, heißen heißt hieß,
    helfen hilft half, kennen kennt kannte, klingen klingt klang, kneifen kneift kniff,
    kommen kommt kam, können kann konnte, kriechen kriecht kroch, laden lädt lud,
    lassen lässt ließ, laufen läuft lief, leiden leidet litt, leihen leiht lieh, lesen liest las,
    liegen liegt lag, lügen lügt log, meiden meidet mied, messen misst maß,
    misslingen misslingt misslang, mögen mag mochte, müssen muss musste, nehmen nimmt nahm,
    nennen nennt nannte, pfeifen pfeift pfiff, preisen preist pries, quellen quillt quoll,
    raten rät riet, reiben reibt rieb, reißen reißt riss, reiten reitet ritt,
    rennen rennt rannte, riechen riecht roch, ringen ringt rang, rinnen rinnt rann,
    rufen ruft rief, saufen säuft soff, scheiden scheidet schied, scheinen scheint schien,
    schieben schiebt schob, schießen schießt schoss, schlafen schläft schlief,
    schlagen schlägt schlug, schleichen schleicht schlich, schließen schließt schloss,
    schlingen schlingt schlang, schmeißen schmeißt schmiss, schmelzen schmilzt schmolz,
    schneiden schneidet schnitt, schreiben schreibt schrieb, schreien schreit schrie,
    schreiten schreitet schritt, schweigen schweigt schwieg, schwellen schwillt schwoll,
    schwimmen schwimmt schwamm, schwinden schwindet schwand, schwingen schwingt schwang,
    schwören schwört schwor, sehen sieht sah, sein ist war, singen singt sang, sinken sinkt sank,
    sinnen sinnt sann, sitzen sitzt saß, sollen soll sollte, spinnen spinnt spann,
    sprechen spricht sprach, springen springt sprang, stechen sticht stach, stehen steht stand,
    stehlen stiehlt stahl, steigen steigt stieg, sterben stirbt starb, stinken stinkt stank,
    stoßen stößt stieß, streichen streicht strich, streiten streitet stritt, tragen trägt trug,
    treffen trifft traf, treiben treibt trieb, treten tritt trat, trinken trinkt trank,
    trügen trügt trog, tun tut tat, verderben verdirbt verdarb, vergessen vergisst vergaß,
    verlieren verliert verlor, verzeihen verzeiht verzieh, wachsen wächst wuchs,
    waschen wäscht wusch, weichen weicht wich, weisen weist wies, wenden wendet wandte,
    werben wirbt warb, werden wird wurde, werfen wirft warf, wiegen wiegt wog,
    wissen weiß wusste, wollen will wollte, ziehen zieht zog, zwingen zwingt zwang
"""
# These only look like a prefix and a strong verb.
LOOKALIKES = ("bereit", "begleit", "umring", "verleid")
# "ich …" is as "er …" in the present.
LIKE_THIRD_PERSON = ("dürfen", "können", "mögen", "müssen", "sollen", "wissen", "wollen")
