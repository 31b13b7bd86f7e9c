"""Model-written texts of the kinds that mislead a sentence splitter. ⟦ ⟧ mark each sentence."""

import re

KINDS = {
    "citations": [
        "⟦Die Mieterin kündigte gem. § 543 Abs. 2 S. 1 Nr. 1 i. V. m. § 569 Abs. 1 BGB fristlos.⟧ ⟦Das Amtsgericht gab ihr recht (vgl. LG Bonn, Urt. v. 04.07.2017 – Az. 6 S 12/17, Rn. 9 ff.).⟧",
        "⟦Der Eingriff ist an Art. 12 Abs. 1 GG zu messen (st. Rspr., s. BVerfG, Beschl. v. 8. Mai 2012 – 1 BvR 10/11, NJW 2012, 100 m. w. N.).⟧ ⟦Er ist nicht gerechtfertigt.⟧",
        "⟦Die Verarbeitung beruht auf Art. 6 Abs. 1 lit. f DSGVO.⟧ ⟦Betroffene können ihr nach §§ 32 ff. BDSG widersprechen.⟧ ⟦Maßgeblich ist § 3 Abs. 2.⟧ ⟦Ausnahmen gibt es nicht.⟧",
        "⟦Das gilt i. S. d. § 14 BGB a. F. auch für Vereine (a. A. Weber, in: Roth/Lang, 3. Aufl. 2015, Rdnr. 4).⟧ ⟦Die h. M. folgt dem Bekl. nicht.⟧",
        "⟦Prof. Dr. med. K. Sommer leitet u. a. die Klinik St. Anna in der Hauptstr. 5.⟧ ⟦Dort arbeiten ca. 40 Ärzte, z. B. Chirurgen, Internisten usw.⟧ ⟦Sie kosten 3 Mio. Euro.⟧",
        "⟦Die Wirkung ist belegt (Huber et al. 2011, S. 4 f.; vgl. Abb. 2).⟧ ⟦Schon Lenz u. a. (1998) fanden sie, d. h. Zweifel bleiben kaum.⟧",
    ],
    "numbers and addresses": [
        "⟦Die Wahl ist am 14.03.2027.⟧ ⟦Unterlagen verschickt das Rathaus.⟧",
        "⟦Der Kurs beginnt am 14.03.⟧ ⟦Plätze gibt es noch.⟧ ⟦Er hat am 2.3. Plätze gebucht und bezahlt.⟧",
        "⟦Wir treffen uns in Raum 204.⟧ ⟦Getränke stehen bereit.⟧ ⟦Das Spiel endete 2:1.⟧ ⟦Zuschauer kamen kaum.⟧",
        "⟦Am 9. November feiert der 1. FC Nord sein 100. Jubiläum.⟧ ⟦Im 19. Jahrhundert regierte Ludwig II. das Land.⟧",
        "⟦Der Plan steht unter https://www.example.org/plan.html.⟧ ⟦Fragen beantwortet info@example.org.⟧ ⟦Anrufe nimmt niemand an.⟧",
        "⟦Der Plan steht unter https://example.org/plan⟧ ⟦Die Karten gibt es an der Kasse.⟧",
        "⟦Alles Weitere steht auf www.example.org⟧ ⟦Karten gibt es an der Kasse.⟧",
        "⟦3. Oktober 1990 steht auf der Tafel.⟧ ⟦Sie hängt am Rathaus.⟧",
        "⟦1. FC Nord heißt der Verein seit jeher.⟧ ⟦Er spielt seit dem\n1. Juli in der Kreisliga.⟧",
        "⟦Das Werk entstand im Jahr\n1912.⟧ ⟦Gedruckt wurde es nie.⟧",
    ],
    "emoji": [
        "⟦Der Kuchen war ein Traum 😍⟧ ⟦Morgen backe ich wieder 🎂🎉⟧ ⟦Kommt alle vorbei!⟧",
        "⟦Wir sind gut angekommen.⟧\n\n⟦Das Wetter ist auch schön ☀️⟧",
        "⟦Ich habe den Zug verpasst :(⟧ ⟦Zum Glück kam ein Bus.⟧ ⟦Ich ❤️ Hamburg.⟧",
    ],
    "forgotten spaces": [
        "⟦Der Hof liegt am Wald.⟧⟦Er gehört der Stadt seit 1990.⟧⟦Pächter ist ein Verein!⟧⟦Wer hilft ihm?⟧⟦Niemand weiß es.⟧",
        "⟦Öffnen Sie die Datei Liste.Neu.txt auf Amazon.de oder mit ASP.NET.⟧ ⟦Das dauert z.B. eine Minute.⟧",
    ],
    "footnotes": [
        f"⟦Die Mühle brannte 1820 ab.⟧{a} ⟦Ein Müller baute sie wieder auf.⟧{b}\n\n⟦Heute ist sie ein Museum.⟧{a}"
        for a, b in [
            ("[1]", "[2][3]"),
            ("1", "23"),
            ("¹", "²³"),
            ("[^1]", "[^mühle]"),
            (" [4]", "[5, 6]"),
            ("<sup>1</sup>", "*"),
        ]
    ]
    + [
        "⟦Der Saal misst 80 m².⟧ ⟦Es gilt Abs.2 Satz 1 der Ordnung.⟧[^a]\n\n[^a]: Sie hängt im Flur. Lesen Sie sie.",
        "⟦Sie nannte ihn „einen Glücksfall“.⟧12 ⟦Das war im Jahr 1931.⟧13 ⟦Er schwieg.⟧\n\n[12] Vgl. Lenz 1998, S. 3.",
    ],
    "items": [
        "(1) ⟦Die Miete ist monatlich fällig.⟧\n\n(2) ⟦Sie steigt jedes Jahr.⟧\n(2a) ⟦Das gilt nicht für Garagen.⟧",
        "§ 4 Miete\n(1) ⟦Die Miete ist monatlich fällig.⟧ (2) ⟦Sie steigt jedes Jahr.⟧",
        "a) ⟦Der Käufer zahlt.⟧\nb) ⟦Der Händler liefert.⟧",
        "•\t⟦Der Käufer zahlt.⟧\n•\tLieferung frei Haus\n•\t⟦Der Händler haftet.⟧",
        "1. ⟦Zwiebeln schälen und würfeln.⟧\n2. ⟦Butter erhitzen.⟧\n\n- [x] ⟦Der Tisch ist gedeckt.⟧",
        "⟦Der Zug kam spät\n- viel zu spät - in Ulm an.⟧ ⟦Alle froren.⟧",
    ],
    "headings": [
        "Filter wechseln\n\n⟦Wechseln Sie den Filter.⟧ ⟦Nehmen Sie dafür Handschuhe.⟧",
        "⟦Der Verein besteht seit zwanzig Jahren und wächst.⟧\nUnsere Ziele\n⟦Kinder sollen früh schwimmen lernen, auch auf dem Land.⟧\nKosten und Beiträge\n⟦Der Beitrag ist gering.⟧",
        "Jahresbericht\nTeil 2\n⟦Das Jahr war gut.⟧\n⟦Es gab viel zu tun.⟧",
        "1. Einleitung\n\n⟦Moore speichern Wasser.⟧\n\n2.1 Stand der Forschung\n⟦Man weiß wenig über sie.⟧",
        "⟦Der Rat tagte lange.⟧\n⟦Am Abend besuchte die Ministerin\nKiel und sprach dort mit den Leuten.⟧",
    ],
    "letters": [
        "Hallo Tim :)\n⟦Das Paket ist da.⟧\n\nSchönes Wochenende und liebe Grüße nach Ulm!\nMia",
        "Jana Roth\nAm Markt 3\n24103 Kiel\n\nKiel, den 2. Juni 2025\n\nBetreff: Ihre Rechnung vom 3. Mai.\n\nSehr geehrter Herr Dr. Lang,\n\n⟦die Rechnung ist zu hoch.⟧ ⟦Bitte prüfen Sie sie.⟧\n\nMit freundlichen Grüßen\n\ni. A. Jana Roth\nTurnverein Nord e. V.\n\n⟦PS: Die Kopie liegt bei.⟧",
        "Hallo Tim!\n⟦Das Paket ist da.⟧ ⟦Du kannst es holen.⟧\nLiebe Grüße,\nMia\n-- \nMia Berg, Tel. 0431 555.",
        "Liebe Kolleginnen und Kollegen,\n⟦der Termin passt.⟧\n\nAm 02.06.2025 um 09:14 schrieb Tim Berg\n<tim@example.org>:\n> Hallo zusammen,\n>\n> ⟦passt euch der Montag?⟧ ⟦Ich hätte\n> dann Zeit.⟧\n>\n> Gruß Tim",
        "⟦Das geht in Ordnung.⟧\n\nVG Mia\n\n-----Ursprüngliche Nachricht-----\nVon: Tim Berg\nGesendet: Montag, 2. Juni 2025 09:14\nBetreff: Geht das?\n\n⟦Ich käme gern später.⟧",
        "⟦Liebe ist ein großes Wort,\ndas er selten gebrauchte.⟧\n⟦Am 3. Mai 1810 schrieb er an seinen Bruder:⟧\n\n⟦Ich komme bald.⟧",
    ],
    "pages": [
        "⟦Der Damm schützt seit vielen Jahren das\n\nDorf, und im Herbst prüft ihn das Amt\n\nmit großer Sorgfalt.⟧",
        "⟦Der Damm schützt das Dorf\n\fvor dem Fluss.⟧ ⟦Im Herbst prüft das Amt die\n\n12\n\n\fSchleusen am Wehr.⟧",
        "⟦Der Damm schützt seit vielen Jahren das ganze\n\n- 3 -\n\nDorf.⟧ ⟦Im Herbst prüft ihn das\n\nSeite 4 von 9\n\f\nAmt.⟧",
        "Bericht 2024\n\n⟦Der Damm schützt das Dorf vor dem\n\n1\n\fBericht 2024\n\nFluss.⟧ ⟦Er ist alt.⟧\n\n2\n\f",
    ],
    "plain text that looks like Markdown": [
        "    ⟦Es war spät, als sie heimkam.⟧ ⟦Das Haus\nlag im Dunkeln.⟧\n\n\t⟦„Wer ist da?“, rief sie.⟧",
        "⟦Sie ging fort.⟧\n\n~~~\n\n⟦Der Winter kam.⟧\n\n~~~\n\n⟦Sie kehrte zurück.⟧",
        "Der Winter\n~~~~~~~~~~\n⟦Er kam früh.⟧\n\nDer Sommer\n~~~~~~~~~~\n⟦Er kam spät.⟧",
        "⟦Sie ging fort.⟧ ⟦Er blieb.⟧\n---\n⟦Der Winter kam.⟧",
        "---\n\n⟦Sie ging fort.⟧\n\n---\n\n⟦Der Winter kam.⟧",
    ],
    "Markdown": [
        "---\ntitle: Ein Satz. Noch einer.\ntags:\n- a\n---\n⟦```make``` baut das Programm.⟧ ⟦Das dauert.⟧",
        "⟦So geht es.⟧\n\n    x = lies(datei)\n    print(x)\n\n⟦Das war alles.⟧",
        "Wozu das alles?\n---------------\n\n⟦Es spart Zeit.⟧\n\nUnd dann?\n===\n⟦Es spart Geld.⟧",
        "⟦Es spart Zeit.⟧\n\n<!-- Das stimmt nicht.\n\nBitte prüfen. -->\n⟦Es spart <!-- Wirklich? Ja. --> Geld.⟧",
        "⟦Die Preise sind fest.⟧\n\nWare | Hinweis\n--- | ---\nBrot | Es ist frisch.\n\n⟦Sie gelten ab Mai.⟧",
        "⟦So sieht es aus.⟧\n\n````md\n```\nDas ist Code.\n```\n````\n\n~~~\nDas auch.\n~~~\n\n⟦Mehr ist es nicht.⟧",
        '⟦Es spart Zeit\\.⟧ ⟦Es spart Geld\\!⟧ ⟦Das ist **gut.⟧** ⟦Lies [mehr](a.md "Titel. Zwei").⟧',
        '<h2>Wozu das?</h2>\n<p>⟦Es spart Zeit.⟧</p>\n<p class="a">⟦Es spart <b>viel</b> Geld.⟧<br>⟦Das ist sch&ouml;n.⟧</p>',
    ],
}


def unmarked(marked):
    """The text, and the ranges of its sentences."""
    places = [mark.start() - n for n, mark in enumerate(re.finditer("[⟦⟧]", marked))]
    return re.sub("[⟦⟧]", "", marked), list(zip(places[::2], places[1::2], strict=True))
