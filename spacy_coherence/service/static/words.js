// What the page says, in the browser's language.

const WORDS = {
  en: {
    open: "Open",
    save: "Save",
    example: "Example",
    undo: "Undo",
    redo: "Redo",
    text: "Your text",
    placeholder: "Type or paste a German text, or drop a file here.",
    keys: "F8 next finding · Esc back to the text",
    coherence: "Coherence",
    meaning: "The chance that this is one connected text.",
    links: "From sentence to sentence",
    link: (n, score) => `Sentence ${n} to ${n + 1}: ${score}`,
    weak: "weak",
    pickLink: "Choose a bar to see that step in the text.",
    chain: "Under the cursor",
    noChain: "Put the cursor on a noun or pronoun to follow it through the text.",
    findings: "Findings",
    noFindings: "Nothing found.",
    remove: "Delete",
    replaceBy: (words) => `Replace with “${words}”`,
    dismiss: "Dismiss",
    restore: (n) => `Show ${n} dismissed`,
    suggestions: "Suggestions",
    preview: "Preview",
    apply: "Apply",
    checking: "Checking …",
    counts: (words, sentences) =>
      `${words} word${words === 1 ? "" : "s"} · ${sentences} sentence${sentences === 1 ? "" : "s"}`,
    unreachable: "The server does not answer. Your text is kept, and is checked when it is back.",
    notStored: "This browser cannot keep the text. Save it before you leave the page.",
    notOpened: "The file was not opened.",
    changedMeanwhile: (name) => `The text changed while ${name} was read. Open it again.`,
    byStatus: {},
    warnings: () => ({}),
  },
  de: {
    open: "Öffnen",
    save: "Speichern",
    example: "Beispiel",
    undo: "Rückgängig",
    redo: "Wiederholen",
    text: "Ihr Text",
    placeholder: "Schreiben Sie hier, fügen Sie einen Text ein oder ziehen Sie eine Datei hierher.",
    keys: "F8 nächster Hinweis · Esc zurück zum Text",
    coherence: "Zusammenhang",
    meaning: "Die Wahrscheinlichkeit, dass dies ein zusammenhängender Text ist.",
    links: "Von Satz zu Satz",
    link: (n, score) => `Satz ${n} zu ${n + 1}: ${score}`,
    weak: "schwach",
    pickLink: "Jeder Balken führt zu seiner Stelle im Text.",
    chain: "Unter dem Cursor",
    noChain: "Setzen Sie den Cursor auf ein Nomen oder Pronomen, um ihm durch den Text zu folgen.",
    findings: "Hinweise",
    noFindings: "Nichts gefunden.",
    remove: "Streichen",
    replaceBy: (words) => `Durch „${words}“ ersetzen`,
    dismiss: "Ignorieren",
    restore: (n) => `${n} ignorierte${n === 1 ? "n" : ""} wieder zeigen`,
    suggestions: "Vorschläge",
    preview: "Vorschau",
    apply: "Übernehmen",
    checking: "Wird geprüft …",
    counts: (words, sentences) =>
      `${words} ${words === 1 ? "Wort" : "Wörter"} · ${sentences} ${sentences === 1 ? "Satz" : "Sätze"}`,
    unreachable: "Der Server antwortet nicht. Ihr Text bleibt erhalten und wird später geprüft.",
    notStored: "Dieser Browser kann den Text nicht aufbewahren. Speichern Sie ihn, bevor Sie gehen.",
    notOpened: "Die Datei wurde nicht geöffnet.",
    changedMeanwhile: (name) => `Der Text hat sich inzwischen geändert. Öffnen Sie ${name} erneut.`,
    byStatus: {
      413: "Das ist mehr, als der Server auf einmal prüft. Teilen Sie den Text auf.",
      500: "Der Server ist an diesem Text gescheitert.",
      503: "Der Server ist ausgelastet. Gleich folgt ein neuer Versuch.",
    },
    warnings: ({ coverage }) => ({
      low_coverage: `Nur ${Math.round(100 * coverage)} % der Wörter wurden bewertet. Überschriften, Code, Tabellen und Stichpunkte zählen nicht.`,
      skipped_text: "Ein Teil wurde nicht bewertet: Er läuft zu lange ohne Punkt oder Leerzeichen.",
      wrong_language: "Der Text scheint großenteils nicht deutsch zu sein. Der Wert sagt daher wenig.",
      damaged_characters: "Einige Buchstaben sind verstümmelt. Diese Wörter werden nicht erkannt.",
      all_capitals: "Der Text steht in Großbuchstaben. So sind die Nomen nicht zu erkennen.",
      no_capitals: "Die Nomen sind kleingeschrieben und daher schwer zu erkennen.",
    }),
  },
};

export const language =
  navigator.languages.map((tag) => tag.split("-")[0]).find((code) => code in WORDS) ?? "en";
export const words = WORDS[language];

export const figure = (score) =>
  score.toLocaleString(language, { minimumFractionDigits: 2, maximumFractionDigits: 2 });

export const EXAMPLE = `Neue Bibliothek für Lindenau

Die Gemeinde Lindenau bekommt eine neue Bibliothek. Das hat der Gemeinderat am Dienstag beschlossen. Die Bibliothek soll in den alten Bahnhof einziehen, der seit zwölf Jahren leer steht. Das Gebäude muss allerdings zuerst saniert werden. Tomaten brauchen viel Sonne und einen lockeren Boden. Vor allem das Dach des Bahnhofs ist undicht.

Bürgermeisterin Petra Lindner rechnet für die Sanierung mit zwei Millionen Euro. Er hofft, dass das Land die Hälfte der Kosten übernimmt. Der Antrag der Gemeinde liegt bereits im Ministerium. Stimmt das Ministerium zu, kann die Bibliothek in zwei Jahren öffnen.

Bis dahin bleiben die Bücher im Keller des Rathauses. Dort ist die Ausleihe an drei Nachmittagen in der Woche möglich.
`;
