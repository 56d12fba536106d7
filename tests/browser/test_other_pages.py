"""The pages that are loaded on demand, when that fails or their address is malformed."""

from playwright.sync_api import expect


def test_a_page_that_fails_to_load_says_so_and_the_lobby_does_without_it(new_screen, server):
    screen = new_screen("about:blank")
    screen.page.route("**/pages.js", lambda route: route.abort())
    screen.visit(server.url)
    expect(screen("sa-lobby h1")).to_be_visible()
    screen.visit(f"{server.url}/leaderboard")
    expect(screen("main [role=status]")).to_have_text("This page could not be loaded.")
    screen.page.unroute("**/pages.js")
    screen.button("Reload").press("Enter")
    expect(screen("sa-leaderboard h1")).to_be_visible()


def test_a_malformed_name_in_an_address_is_a_player_who_does_not_exist(new_screen, server):
    screen = new_screen(f"{server.url}/players/nobody")
    expect(screen("main [role=alert]")).to_be_visible()
    unknown = screen("main [role=alert]").inner_text()
    screen.visit(f"{server.url}/players/%E0")
    expect(screen("h1")).to_have_text("%E0")
    expect(screen("main [role=alert]")).to_have_text(unknown)
