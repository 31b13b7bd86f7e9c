"""Model-written examples of each sort of noun and name. Word vectors extend them to the rest."""

SEEDS = {
    "woman": """
        Anna Maria Julia Laura Lena Lisa Sarah Hanna Emma Mia Sophie Marie Lea Clara Klara Paula
        Katharina Sabine Petra Monika Ursula Andrea Claudia Susanne Birgit Karin Renate Helga Ingrid
        Brigitte Gisela Angela Christine Stefanie Nicole Sandra Tanja Anja Katrin Heike Martina
        Barbara Elisabeth Eva Nina Jana Franziska Johanna Charlotte Luise Greta Frieda Marta Martha
        Ida Ella Lina Nora Mila Leonie Emilia Amelie Melanie Nadine Silke Ute Doris Erika Ruth Rosa
        Agnes Hildegard Margarete Mary Jane Elizabeth Susan Jennifer Hillary Olga Fatima Aylin Leyla
        Elif Elena Sofia Carla Miriam Judith Tina Inge Ines Britta Maike Nele
    """,
    "man": """
        Peter Thomas Michael Andreas Stefan Christian Markus Martin Frank Klaus Jürgen Wolfgang Hans
        Karl Heinz Werner Dieter Uwe Bernd Günter Helmut Horst Gerhard Manfred Paul Max Leon Lukas
        Jonas Felix Tim Tom Jan Ben Finn Noah Elias Moritz David Daniel Tobias Florian Sebastian
        Philipp Alexander Johannes Matthias Friedrich Wilhelm Heinrich Ludwig Otto Franz Josef Georg
        Johann Emil Anton Oskar Robert Richard Walter Ernst Olaf Sven Lars Jens Kai John James
        William George Charles Bill Donald Jean Pierre Carlo Giovanni Juan Wladimir Ali Mehmet
        Mohammed Ahmed Murat Jakob Simon Niklas Erik Ralf Holger Rainer Norbert Kurt
    """,
    "surname": """
        Müller Schmidt Schneider Fischer Weber Meyer Meier Wagner Becker Schulz Hoffmann Schäfer
        Schröder Neumann Krüger Lehmann Huber Schmitt Hartmann Berger Brandt Lindner Kessler Merkel
        Steinmeier Schäuble Seehofer Adenauer Bismarck Goethe Schiller Mozart Beethoven Einstein
        Kant Luther Hitler Stalin Napoleon Obama Trump Putin Bush Clinton Smith Johnson Miller Brown
        Jones Darwin Newton Kafka Brecht Picasso Schumacher Löw Klopp Erdogan Sarkozy
    """,
    "place": """
        Berlin Hamburg München Köln Kiel Leipzig Dresden Bremen Stuttgart Lindau Görlitz Potsdam Ulm
        Trier Jena Passau Celle Wien Graz Zürich Basel Paris London Rom Madrid Moskau Peking Tokio
        Washington Chicago Kairo Bagdad Deutschland Österreich Frankreich Italien Spanien Polen
        Russland China Japan Indien Brasilien Ägypten Israel Syrien Kanada Europa Afrika Asien
        Amerika Bayern Sachsen Hessen Brandenburg Tirol Sizilien Rügen Kalifornien Texas
    """,
    "person": """
        Mann Frau Herr Dame Kind Junge Mädchen Baby Vater Mutter Sohn Tochter Bruder Schwester Oma
        Opa Onkel Tante Eltern Freund Freundin Nachbar Nachbarin Kollege Kollegin Chef Chefin Lehrer
        Lehrerin Schüler Schülerin Student Studentin Arzt Ärztin Patient Patientin Kunde Kundin Gast
        Minister Ministerin Präsident Kanzlerin Bürgermeister König Königin Kaiser Papst Pfarrer
        Richter Anwalt Kläger Angeklagte Täter Zeuge Polizist Soldat Bauer Bäcker Fahrer Pilot
        Trainer Spieler Sänger Sängerin Pianistin Maler Autor Autorin Forscher Experte Politiker
        Abgeordnete Sprecher Sprecherin Mitarbeiter Nutzer Leser Mieter Käufer Bürger Mensch
        Menschen Leute Person Jugendliche Besucher Einwohner Techniker Hexe Riese Prinz Vorsitzende
        Geschäftsführer Hausmeister Verkäuferin Kapitän Dieb Gott Teilnehmer Monteur Handwerker
        Elektriker Ingenieur Kellner Koch Gärtner Pfleger Berater Hersteller
    """,
    "group": """
        Firma Unternehmen Konzern Betrieb Bank Verlag Partei Fraktion Regierung Koalition Verein
        Verband Behörde Amt Ministerium Universität Parlament Senat Armee Polizei Feuerwehr Gericht
        Gemeinde Verwaltung Kommission Ausschuss Gemeinderat Vorstand Gewerkschaft Stiftung Staat
        Mannschaft Team Band Gruppe Familie Volk Organisation Opposition Staatsanwaltschaft Jury SPD
        CDU FDP NATO UNO EU Siemens Google Apple Microsoft BMW Bundestag ARD Greenpeace
    """,
    "animal": """
        Hund Katze Pferd Kuh Schwein Schaf Ziege Maus Vogel Fuchs Bär Löwe Tiger Elefant Affe Hase
        Igel Ente Huhn Adler Eule Frosch Schlange Biene Spinne Wal Hai Tier Tiere Kater Esel Reh
    """,
    "thing": """
        Problem Frage Grund Idee Ziel Bedeutung Möglichkeit Erfolg Entwicklung Einfluss Angst Liebe
        Buch Film Werk Lied Bild Brief Roman Gesetz Vertrag Text Bericht Studie Antrag Plan Rechnung
        Wasser Holz Stein Auto Gerät Maschine Pflanze Baum Blume Brot Kuchen Suppe Milch Energie
        Geld Euro Preis Körper Hand Kopf Herz Krieg Wahl Reise Angriff Tod Arbeit Ausbildung Unfall
        Spiel Untersuchung Stadt Dorf Insel Gebiet Straße Fluss Berg Wald Haus Gebäude Brücke Turm
        Zimmer Küche Garten Fenster Tür Tisch Stuhl Schrank Koffer Schlüssel Tasche Jacke Ball Zug
        Bus Schiff Computer Drucker Rechner Server Schalter Behälter Filter Motor Akku Kabel Datei
        Programm Software Daten Paket Jahr Tag Woche Montag Januar Sommer Abend Zeit Meter Prozent
        Teil Art Beispiel Fall Ende Fehler Wetter Regen Sonne Feuer Musik Kunst Sprache Politik
        Geschichte Religion Wirtschaft Krankheit Medizin Termin Sitzung Konzert Fest Projekt System
        Recht Freiheit Steuer Kosten Farbe Name Wort Sport Fußball Urlaub Unterricht Herrschaft Ehe
        Geburt Beruf Kindheit Mord Leben Essen Lesen Die Der Ein Aber Heute Diese Viele Neue The
        Internet Windows Linux Kirche Schule Museum Hotel Theater Zeitung Bahnhof Werft Mond Erde
    """,
}

TITLES = "Kanzler Minister Präsident Bürgermeister Premier Chef Vorsitzender Politiker Trainer"

# For each kind, the nouns that can take up any of its members.
GENERAL_NOUNS = {
    "town": """
        Stadt Ort Dorf Gemeinde Kommune Metropole Hauptstadt Großstadt Kleinstadt Hansestadt
        Landeshauptstadt Kreisstadt Hafenstadt Ortschaft Städtchen
    """,
    "country": "Land Staat Republik Königreich Nachbarland",
    "state": "Land Bundesland Freistaat Bundesstaat Kanton",
    "island": "Insel",
    "river": "Fluss Strom Gewässer",
    "company": """
        Unternehmen Konzern Firma Betrieb Hersteller Autobauer Autohersteller Anbieter Fluglinie
        Airline Geldhaus
    """,
    "party": "Partei",
    "club": "Verein Klub Club Mannschaft Team",
    "organisation": "Organisation Verband Bündnis",
    "authority": "Behörde",
    "committee": "Gremium",
    "newspaper": "Zeitung Blatt Magazin",
    "building": "Gebäude Bauwerk",
    "vehicle": "Fahrzeug Wagen Auto",
    "animal": "Tier",
    "device": "Gerät Apparat",
    "illness": "Krankheit Erkrankung",
    "document": "Papier Dokument Schreiben",
    "project": "Vorhaben Projekt",
    "event": "Veranstaltung",
}
MEMBERS = {
    "town": """
        Berlin Hamburg München Köln Kiel Leipzig Dresden Bremen Lindau Görlitz Potsdam Ulm Trier
        Jena Celle Wien Graz Zürich Paris London Rom Moskau Tokio Chicago Kairo Bamberg Husum Goslar
    """,
    "country": """
        Deutschland Österreich Frankreich Italien Spanien Polen Russland China Japan Indien
        Brasilien Ägypten Israel Syrien Kanada Schweiz Türkei Kenia Peru Norwegen Iran Ungarn
    """,
    "state": "Bayern Sachsen Hessen Brandenburg Thüringen Niedersachsen Tirol Kalifornien Texas",
    "island": "Rügen Sylt Mallorca Kreta Sizilien Usedom Bali Korsika Teneriffa Helgoland",
    "river": "Rhein Donau Elbe Oder Main Weser Mosel Havel Spree Neckar Isar Nil Wolga",
    "company": """
        Siemens Volkswagen VW BMW Daimler Bosch Google Apple Microsoft Amazon Telekom Lufthansa
        Bayer BASF Nestlé Toyota Opel Aldi Ikea Airbus Samsung SAP Commerzbank Facebook GmbH AG
        Verlag Brauerei Reederei Startup
    """,
    "party": "SPD CDU CSU FDP AfD NPD PDS ÖVP SPÖ FPÖ KPD SED Labour",
    "club": "Schalke Werder HSV BVB Borussia Hertha FC Arsenal Juventus Sportverein Eintracht",
    "organisation": "NATO UNO Greenpeace Unicef WHO Amnesty Caritas NABU OECD Gewerkschaft ADAC",
    "authority": """
        Finanzamt Ministerium Bundesamt Umweltamt Bauamt Landratsamt Gesundheitsamt Ordnungsamt BKA
        Bundesnetzagentur Kartellamt Staatsanwaltschaft
    """,
    "committee": "Ausschuss Kommission Gemeinderat Beirat Aufsichtsrat Jury Komitee Stadtrat",
    "newspaper": "Tagesspiegel FAZ Handelsblatt Times Guardian Zeitschrift Tageszeitung taz",
    "building": """
        Haus Schloss Rathaus Turm Halle Villa Scheune Burg Dom Kapelle Hochhaus Neubau Palast Tempel
    """,
    "vehicle": "Lkw Pkw Bus Lastwagen Transporter Traktor Limousine Taxi Kombi Geländewagen",
    "animal": """
        Hund Katze Pferd Kuh Schwein Schaf Ziege Maus Vogel Fuchs Bär Löwe Elefant Affe Hase Igel
        Ente Huhn Frosch Schlange Wal Reh Dackel Henne
    """,
    "device": "Drucker Handy Smartphone Laptop Kamera Router Fernseher Waschmaschine Tablet",
    "illness": "Grippe Masern Malaria Diabetes Demenz Cholera Tuberkulose Asthma Alzheimer Pest",
    "document": "Brief Entwurf Gutachten Memorandum Urkunde Protokoll Positionspapier Vermerk",
    "project": "Umbau Ausbau Sanierung Bauprojekt Modernisierung Pilotprojekt",
    "event": "Festival Tagung Konferenz Messe Workshop Kongress Stadtfest Symposium Hackathon",
}
