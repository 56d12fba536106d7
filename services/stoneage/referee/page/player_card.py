"""All that the page says about one player."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from stoneage.referee.page.markup import NOTHING, Language, Node, bar, foreign, h, table
from stoneage.views.offers import Json


def called(player: Json) -> Element:
    return foreign(player["names"][0]["name"] if player["names"] else player["identity"])


def p_values(language: Language, test: Json | None) -> Element:
    if test is None:
        return language.say("not_tested")
    figures = {"p": language.p(test["p"]), "adjusted": language.p(test["p_adjusted"])}
    return language.say("p_values", "mark" if test["stands_out"] else "span", **figures)


def card(
    language: Language, player: Json, typical: Json, pairs: list[Node], *, stands_out: bool
) -> Element:
    say, strong = language.say, player["agreement"]["strong"]
    brief = say(
        "player_brief",
        "small",
        by=say(f"by_{player['identified_by']}"),
        games=player["games"],
        rate=language.percent(strong["rate"]),
    )
    mark: list[Node] = [" ", say("stands_out", "mark")] if stands_out else []
    moves = say("moves", "p", **player["moves"], real=player["real_choices"])
    return h(
        "details",
        h("summary", h("b", called(player)), *mark, brief),
        *_who(language, player),
        say("results", "p", **{key: player[key] for key in ("games", "wins", "forfeits")}),
        moves,
        say("agreement", "h3"),
        *[
            _agreement(language, bot, each, typical[bot])
            for bot, each in player["agreement"].items()
        ],
        say("thinking", "h3"),
        _thinking(language, player["thinking"]),
        say("luck", "h3"),
        _luck(language, player["luck"]),
        say("meets", "h3"),
        h("ul", *[h("li", pair) for pair in pairs]) if pairs else say("no_rematch", "p"),
        id=f"{language.code}-player-{player['player']}",
        **({"open": ""} if stands_out else {}),
    )


def _who(language: Language, player: Json) -> Iterator[Element]:
    say = language.say
    sentences = [say(f"known_by_{player['identified_by']}", value=foreign(player["identity"]))]
    if player["identified_by"] in ("account", "ref"):
        sentences += [
            say("proven_name" if each["proven"] else "unproven_name", name=foreign(each["name"]))
            for each in player["names"]
        ]
    for key in ("games_with_name_erased", "games_in_several_seats"):
        if player[key]:
            sentences.append(say(key, count=player[key]))
    yield h("p", *[node for sentence in sentences for node in (sentence, " ")])


def _agreement(language: Language, bot: str, found: Json, typical: float | None) -> Element:
    say, interval = language.say, found["rate_interval"]
    if found["rate"] is None:
        return h("p", h("code", bot), ": ", say("no_choices"))
    sentence = say(
        "agrees",
        rate=h("b", language.percent(found["rate"])),
        interval=language.range(map(language.percent, interval)) if interval else say("one_game"),
        same=found["same"],
        choices=found["choices"],
    )
    usual = "" if typical is None else say("typical", rate=language.percent(typical))
    picture, test = bar(found["rate"], interval, typical), p_values(language, found["test"])
    return h("p", h("code", bot), ": ", sentence, picture, h("small", usual, " ", test))


def _thinking(language: Language, paces: Json) -> Element:
    if not paces:
        return language.say("no_times", "p")
    say, seconds = language.say, language.seconds
    columns = []
    for times in paces.values():
        interval = times["geometric_mean_seconds_interval"]
        columns.append(
            {
                "timed": language.number(times["choices"]),
                "median": seconds(times["median_seconds"]),
                "middle": language.range(seconds(times[f"{x}_seconds"]) for x in ("p10", "p90")),
                "geometric_mean": seconds(times["geometric_mean_seconds"]),
                "its_interval": language.range(map(seconds, interval)) if interval else NOTHING,
                "quick": language.percent(times["share_under_a_second"]),
            }
        )
    rows: list[list[Node]] = [[say(key), *[each[key] for each in columns]] for key in columns[0]]
    return table(language.words["thinking"], [say("figure"), *map(say, paces)], rows)


def _luck(language: Language, luck: Json) -> Element:
    say, fair = language.say, luck["range_of_fair_dice"]
    expected = language.number(luck["expected_worth"])
    rolled = say("rolled", rolls=luck["rolls"], worth=luck["worth"], expected=expected)
    usual = say("fair_dice", range=language.range(map(language.number, fair))) if fair else ""
    return h("p", rolled, " ", usual, h("small", p_values(language, luck["test"])))
