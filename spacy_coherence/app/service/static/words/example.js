// A text with a stray sentence and a wrong pronoun.

export const EXAMPLE = `Neue Bibliothek für Lindenau

Die Gemeinde Lindenau bekommt eine neue Bibliothek. Das hat der Gemeinderat am Dienstag beschlossen. Die Bibliothek soll in den alten Bahnhof einziehen, der seit zwölf Jahren leer steht. Das Gebäude muss allerdings zuerst saniert werden. Delfine jagen Fische oft in Gruppen. Vor allem das Dach des Bahnhofs ist undicht.

Bürgermeisterin Petra Lindner rechnet für die Sanierung mit zwei Millionen Euro. Er hofft, dass das Land die Hälfte der Kosten übernimmt. Der Antrag der Gemeinde liegt bereits im Ministerium. Stimmt das Ministerium zu, kann die Bibliothek in zwei Jahren öffnen.

Bis dahin bleiben die Bücher im Keller des Rathauses. Dort ist die Ausleihe an drei Nachmittagen in der Woche möglich.
`;
