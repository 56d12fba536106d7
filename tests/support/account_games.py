"""Games among accounts. Each seat's bearer in `tokens` is its account's session."""

from tests.support.api import Api, RemoteGame


def join(person, game, seat=None, nonce="a-nonce-of-some-length"):
    """With the invitation to `seat`, or with none. Gives the response."""
    body = {"nonce": nonce} | ({} if seat is None else {"invitation": invitation(game, seat)})
    response = person.post(f"{game.path}/join", json=body)
    if response.status_code == 200:
        game.tokens[response.json()["seat"]] = person.token
    return response


def invitation(game, seat):
    return game.created["seats"][seat]["token"]


def create(person, others=({},), **options):
    """`person` has seat 0. The game's own requests have no bearer but the one they are given."""
    created = person.create([{"me": True}, *others], **options).created
    game = RemoteGame(Api(person.base_url), created)
    game.tokens[0] = person.token
    return game


def game_between(*people, rated=True, **options):
    """A game that has started, with the people in the order of its seats."""
    game = create(people[0], [{}] * (len(people) - 1), rated=rated, **options)
    for seat, person in enumerate(people[1:], 1):
        join(person, game, seat).raise_for_status()
    return game


def won_by(winner, *losers, **options):
    """A rated game that has ended, since the losers have resigned."""
    game = game_between(winner, *losers, **options)
    for seat in range(len(losers), 0, -1):
        game.post("/resign", seat).raise_for_status()
    game.ended()
    return game
