/** @import {Passages} from "../format.js" */

/**
 * Each topic: its heading, then its paragraphs.
 * @param {Partial<Passages>} passages those that the game's house rules replace
 */
export const rules = ({
  starvation = "lose 10 points",
  mayStarve = "You may starve even if you could pay.",
}) => ({
  goal: [
    "The idea",
    "You lead a tribe of 5 people with 12 food. Send them out to gather, spend what they " +
      "bring on buildings and civilisation cards, and keep everyone fed. The most points win.",
    "Each round has three phases: place, gather, feed. Wood, brick, stone and gold are the " +
      "resources, worth 3, 4, 5 and 6. Food is no resource, and the supply never runs out.",
  ],
  place: [
    "1. Place",
    "From the first player, take turns to put people on one spot, until nobody can. You may " +
      "not pass, and you never place on the same spot twice in a round, the hunt included.",
    "The hunt holds everyone. The forest, clay pit, quarry and river hold 7 people each. The " +
      "toolmaker, the field, each card and each building hold 1; the hut takes exactly 2 of one" +
      " tribe.",
    "With 2 or 3 players, only two of toolmaker, hut and field may be taken in a round. A " +
      "resource spot admits one tribe in a game of 2, and two tribes in a game of 3.",
  ],
  gather: [
    "2. Gather",
    "From the first player, each brings all their people home, spot by spot, in any order. " +
      "What you gain is yours at once.",
    "To gather, roll a die for each person there, add tools if you like, and divide by the " +
      "good's value, rounding down. Each tool is added whole and once a round, as many to one " +
      "roll as you like. A used tool turns on its side.",
    "The toolmaker gives three tools of value 1; after that, each gain raises a lowest tool " +
      "by 1. An unused one is raised first, and a used one stays used.† The hut gives a " +
      "person, who eats this round. The field gives 1 agriculture, which yields this round.",
    "People stop at 10, agriculture at 10, and tools at 4-4-4. Beyond that you gain nothing, " +
      "but may still take the spot to block it.†",
  ],
  buildings: [
    "Buildings",
    "A building scores at once. Some have a printed cost and printed points. The others score" +
      " the value of what you pay: a set number of resources of a set number of kinds, or 1 to " +
      "7 of any kinds. If you cannot or will not pay, take your person back.",
  ],
  cards: [
    "Civilisation cards",
    "The four cards cost 1 to 4 resources in any mix, never food, and may be declined too. A " +
      "card's top half acts at once; its bottom half scores at the end. Bought cards are shown " +
      "to all.†",
    "Gift dice are picked by the buyer first, then in seat order: 1 wood, 2 brick, 3 stone, 4" +
      " gold, 5 a tool, 6 agriculture. Tools cannot change them. The card for any two resources" +
      " is cashed while you gather or feed; uncashed, it counts as two resources at the end.† " +
      "The extra card gives nothing if the deck is empty.†",
  ],
  feed: [
    "3. Feed",
    "Take 1 food for each agriculture, then pay 1 food for each person. If you are short, " +
      "give up all your food, and then either pay the whole rest in resources, one for one, or " +
      `${starvation}. ${mayStarve} Scores may go below zero. ` +
      "Tribes feed one after another, from the first player.†",
    "Then the cards slide toward the cheap end and are refilled, tools become ready, and the " +
      "next seat is first player.",
  ],
  end: [
    "The end",
    "When a stack of buildings is empty, the round is played out, feeding included, and the " +
      "game ends. It also ends when the deck cannot fill the row of cards, and after round 200.†",
    "Add to your points: the number of your different culture symbols, squared, and your " +
      "duplicates likewise as a second set; farmers × agriculture; toolmakers × the sum of your" +
      " tools, without one-use tools; builders × buildings; shamans × people; and 1 point for " +
      "each resource left.",
    "A tie goes to the highest sum of agriculture, tools and people. If that ties too, the " +
      "win is shared.†",
  ],
  clocks: [
    "Clocks and leaving",
    "Until a game starts you may leave its table, and until your first move you may abort it. " +
      "After that you may resign, and a bot plays on. The last who has not resigned wins at once.",
    "When your time and your extra time are used up, a bot makes that move. After three in a " +
      "row it keeps your seat until you return. If everyone has missed their latest move, the " +
      "game waits a while for someone to return. With no clock, keeping others waiting for too " +
      "long counts as resigning.",
    "You forfeit if you resign, if a bot holds your seat at the end, or if bots made more than " +
      "a third of your moves. You then rank below all others; of those who left, the later ranks " +
      "higher.",
  ],
  keys: [
    "Keyboard",
    "Tab reaches everything. On the board, the arrow keys go from one legal spot to the next." +
      " Enter chooses a spot, the arrow keys change the number of people, Enter confirms, and " +
      "Escape takes the choice back.",
  ],
  rulings: ["Our rulings", "† marks a ruling of ours, where the rulebook is silent."],
});
