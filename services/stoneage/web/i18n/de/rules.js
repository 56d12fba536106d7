/** @type {typeof import("../en/rules.js").rules} */
export const rules = ({
  starvation = "verlierst 10 Punkte",
  mayStarve = "Hungern darf auch, wer zahlen könnte.",
}) => ({
  goal: [
    "Die Idee",
    "Du führst einen Stamm von 5 Personen mit 12 Nahrung. Schicke sie zum Sammeln, kaufe mit " +
      "dem Ertrag Gebäude und Zivilisationskarten und mach alle satt. Die meisten Punkte " +
      "gewinnen.",
    "Jede Runde hat drei Phasen: einsetzen, sammeln, ernähren. Holz, Ziegel, Stein und Gold " +
      "sind die Rohstoffe, mit den Werten 3, 4, 5 und 6. Nahrung ist kein Rohstoff, und der " +
      "Vorrat geht nie aus.",
  ],
  place: [
    "1. Einsetzen",
    "Vom Startspieler an setzt ihr reihum Personen auf je einen Ort, bis niemand mehr kann. " +
      "Passen ist nicht erlaubt, und niemand setzt in einer Runde zweimal auf denselben Ort, " +
      "auch nicht auf die Jagd.",
    "Die Jagd hat Platz für alle. Wald, Lehmgrube, Steinbruch und Fluss fassen je 7 Personen." +
      " Werkzeugmacher, Feld, jede Karte und jedes Gebäude fassen eine; in die Hütte gehen " +
      "genau 2 eines Stammes.",
    "Zu zweit oder zu dritt werden je Runde nur zwei von Werkzeugmacher, Hütte und Feld " +
      "besetzt. An einen Rohstoffort darf zu zweit nur ein Stamm, zu dritt dürfen zwei.",
  ],
  gather: [
    "2. Sammeln",
    "Vom Startspieler an holt jeder Stamm alle seine Personen heim, Ort für Ort, in " +
      "beliebiger Reihenfolge. Der Ertrag gehört dir sofort.",
    "Wirf beim Sammeln je Person einen Würfel, zähle nach Wunsch Werkzeuge dazu und teile " +
      "abgerundet durch den Wert des Guts. Jedes Werkzeug zählt ganz und einmal je Runde; zu " +
      "einem Wurf dürfen beliebig viele kommen. Benutzte Werkzeuge werden um 90° gedreht.",
    "Der Werkzeugmacher gibt drei Werkzeuge mit Wert 1; danach steigt jedes Mal ein " +
      "niedrigstes um 1. Ein unbenutztes steigt zuerst, ein benutztes bleibt benutzt.† Die " +
      "Hütte bringt eine Person, die schon in dieser Runde isst. Das Feld bringt einen Schritt " +
      "auf der Nahrungsleiste, der schon in dieser Runde zählt.",
    "Bei 10 Personen, bei 10 auf der Nahrungsleiste und bei den Werkzeugen 4-4-4 ist Schluss." +
      " Danach bringt der Ort nichts mehr, darf aber zum Blockieren besetzt werden.†",
  ],
  buildings: [
    "Gebäude",
    "Ein Gebäude punktet sofort. Manche haben feste Kosten und feste Punkte. Die anderen " +
      "bringen den Wert dessen, was du zahlst: eine feste Zahl von Rohstoffen aus einer festen " +
      "Zahl von Sorten, oder 1 bis 7 beliebige. Wer nicht zahlen kann oder will, nimmt seine " +
      "Person zurück.",
  ],
  cards: [
    "Zivilisationskarten",
    "Die vier Karten kosten 1 bis 4 beliebige Rohstoffe, nie Nahrung; auch auf sie darf man " +
      "verzichten. Die obere Hälfte wirkt sofort, die untere zählt am Ende. Gekaufte Karten " +
      "liegen für alle offen.†",
    "Gabenwürfel wählt zuerst, wer gekauft hat, dann geht es reihum: 1 Holz, 2 Ziegel, 3 " +
      "Stein, 4 Gold, 5 ein Werkzeug, 6 ein Schritt auf der Nahrungsleiste. Werkzeuge ändern " +
      "sie nicht. Die Karte für zwei beliebige Rohstoffe löst du beim Sammeln oder Ernähren " +
      "ein; uneingelöst zählt sie am Ende als zwei Rohstoffe.† Die Zusatzkarte bringt bei " +
      "leerem Stapel nichts.†",
  ],
  feed: [
    "3. Ernähren",
    "Nimm so viel Nahrung, wie deine Nahrungsleiste zeigt, und zahle dann je Person 1 " +
      "Nahrung. Reicht sie nicht, gibst du alle Nahrung ab und zahlst entweder den ganzen Rest " +
      `in Rohstoffen, eins zu eins, oder ${starvation}. ${mayStarve} ` +
      "Punkte können unter null fallen. Die Stämme essen nacheinander, vom " +
      "Startspieler an.†",
    "Dann rücken die Karten zum günstigen Ende und werden aufgefüllt, die Werkzeuge sind " +
      "wieder bereit, und der nächste Platz wird Startspieler.",
  ],
  end: [
    "Das Ende",
    "Ist ein Gebäudestapel leer, wird die Runde samt Ernährung zu Ende gespielt, und das " +
      "Spiel endet. Es endet auch, wenn der Kartenstapel die Auslage nicht mehr füllen kann, " +
      "und nach Runde 200.†",
    "Zu deinen Punkten kommen: die Zahl deiner verschiedenen Kultursymbole im Quadrat, und " +
      "die doppelten ebenso als zweiter Satz; Bauern × Nahrungsleiste; Werkzeugmacher × Summe " +
      "der Werkzeuge, ohne Einmalwerkzeuge; Hüttenbauer × Gebäude; Schamanen × Personen; und 1 " +
      "Punkt je übrigem Rohstoff.",
    "Bei Gleichstand gewinnt die höchste Summe aus Nahrungsleiste, Werkzeugen und Personen. " +
      "Ist auch sie gleich, wird der Sieg geteilt.†",
  ],
  clocks: [
    "Uhren und Gehen",
    "Bis ein Spiel beginnt, darfst du den Tisch verlassen, und bis zu deinem ersten Zug darfst " +
      "du es abbrechen. Danach kannst du aufgeben, und ein Bot spielt weiter. Haben alle anderen " +
      "aufgegeben, gewinnst du sofort.",
    "Sind deine Zeit und deine Zusatzzeit verbraucht, macht ein Bot diesen Zug. Nach drei " +
      "Zügen in Folge behält er deinen Platz, bis du zurückkommst. Haben alle ihren letzten Zug " +
      "versäumt, wartet das Spiel eine Weile, ob jemand zurückkommt. Wer ohne Uhr andere zu " +
      "lange warten lässt, hat aufgegeben.",
    "Du scheidest aus, wenn du aufgibst, wenn am Ende ein Bot deinen Platz hält oder wenn Bots " +
      "mehr als ein Drittel deiner Züge gemacht haben. Dann landest du hinter allen anderen; wer " +
      "später gegangen ist, liegt vor dem, der früher ging.",
  ],
  keys: [
    "Tastatur",
    "Die Tabulatortaste erreicht alles. Auf dem Plan führen die Pfeiltasten von einem " +
      "erlaubten Ort zum nächsten. Die Eingabetaste wählt einen Ort, die Pfeiltasten ändern die" +
      " Zahl der Personen, die Eingabetaste bestätigt, und Escape nimmt die Wahl zurück.",
  ],
  rulings: [
    "Unsere Auslegungen",
    "† kennzeichnet eine Auslegung von uns, wo die Spielregel schweigt.",
  ],
});
