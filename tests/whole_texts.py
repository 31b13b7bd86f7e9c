"""Model-written texts of several paragraphs."""

LIFE = [
    "Marta Lindqvist war eine deutsche Chemikerin. Sie wurde 1871 als Tochter eines Apothekers in Stralsund geboren. Ihre Kindheit verbrachte sie in der Apotheke des Vaters.",
    "In der Apotheke lernte sie früh, Salben zu mischen. Von 1878 an besuchte sie die Mädchenschule in Stralsund. Das Abitur musste sie nach der Schule als Externe ablegen.",
    "Mit dem Abitur ging sie 1891 zum Studium nach Zürich. An der dortigen Universität hörte sie Chemie und Physik. Ihre Doktorarbeit behandelte blaue Farbstoffe.",
    "Nach der Promotion fand sie 1897 eine Stelle in einer Farbenfabrik bei Basel. Im Labor der Fabrik entwickelte sie einen lichtechten Farbstoff. Das Patent darauf machte sie wohlhabend.",
    "Mit dem Geld aus dem Patent gründete sie 1908 ein eigenes Institut in Leipzig. Das Institut bildete junge Frauen zu Laborantinnen aus. Bald hatte es achtzig Schülerinnen.",
    "Im Krieg musste das Institut 1916 schließen. Viele Schülerinnen arbeiteten nun im Lazarett. Lindqvist selbst prüfte Arzneimittel für die Verwundeten.",
    "Nach dem Krieg erhielt sie 1921 eine Professur für Arzneimittelkunde in Jena. Als Professorin schrieb sie ein Lehrbuch. Es erlebte sieben Auflagen.",
    "1936 gab sie die Professur auf und trat in den Ruhestand. Sie verließ Jena und zog auf die Insel Rügen. Dort schrieb sie ihre Erinnerungen.",
    "Lindqvist starb 1949 auf Rügen. Ihre Erinnerungen erschienen erst nach ihrem Tod. Heute trägt eine Straße ihren Namen.",
]
NEWSLETTER = [
    "Die Bücherei bleibt in den Ferien geschlossen. Entliehene Bücher können in den Kasten am Eingang geworfen werden.",
    "Der Chor sucht neue Stimmen. Geprobt wird dienstags im Gemeindesaal.",
    "Die Biotonne wird künftig freitags geleert. Bitte stellen Sie die Tonne am Vorabend an die Straße.",
    "Die Feuerwehr hat ein neues Löschfahrzeug. Das alte geht an eine Wehr in Polen.",
    "Am Spielplatz wurde die Schaukel erneuert. Auch der Sand ist frisch.",
    "Der Wochenmarkt zieht auf den Kirchplatz um. Die Stände öffnen wie gewohnt um acht Uhr.",
    "Für den Seniorenausflug sind noch Plätze frei. Der Bus fährt an die Ostsee.",
    "Die Hundesteuer ist im Juli fällig. Der Betrag wird abgebucht.",
]
BEES = "Honigbienen leben in großen Völkern. Jedes Volk hat eine Königin und viele tausend Arbeiterinnen. Die Arbeiterinnen sammeln Nektar und Pollen. Aus dem Nektar machen die Bienen Honig. Den Honig lagern sie in Waben. Im Winter lebt das Volk von diesem Vorrat."
TRAINS = "Die Eisenbahn kam im Jahr 1835 nach Deutschland. Die erste Strecke verband Nürnberg mit Fürth. Eine Dampflokomotive zog die Wagen über die Schienen. Bald entstanden überall Strecken und Bahnhöfe. Später lösten elektrische Lokomotiven die Dampflokomotiven ab. Heute fahren die Züge sehr schnell."
BREAD = "Für ein Brot braucht man Mehl, Wasser, Salz und Hefe. Zuerst wird das Mehl mit dem Wasser zu einem Teig geknetet. Dann muss der Teig eine Stunde ruhen. Dabei lässt die Hefe den Teig aufgehen. Danach kommt der Laib in den heißen Ofen. Nach einer Stunde ist das Brot fertig gebacken."
