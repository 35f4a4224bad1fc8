"""Does the job of each of the console's screens, in Chromium, against `lairkeep up` with the demo's data."""

import re
import socket
import urllib.error
import urllib.request

from browser import Browser
from console_page import ConsolePage
from services import COMBAT, KEY, PROGRAM, ServicesTest, call, eventually, run

SUPPORT, READER = "support-0123456789", "reader-0123456789"
KEYS = [f"--admin-keys={KEY}", f"--support-keys=maria = {SUPPORT}", f"--read-only-keys={READER}"]
MARKUP = "<img src=x onerror=alert(1)>&realm=#?"
# Eleven of these make a number that JavaScript cannot hold.
HOARD = 10**15 - 1


def free_address():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return f"127.0.0.1:{probe.getsockname()[1]}"


class ConsoleTest(ServicesTest):
    @classmethod
    def setUpClass(cls):
        cls.replica_address = free_address()
        cls.start_up(*KEYS, f"--http-origins=http://{cls.replica_address}")
        browser = Browser(cls.folder / "profile")
        cls.addClassCleanup(browser.close)
        cls.page = ConsolePage(browser)
        inventory, combat = cls.up.await_text(r"ready: inventory on (\S+), combat on (\S+)").groups()
        demo = run(PROGRAM, "demo", "--speed=0", "--lose-loot", "--key", KEY,
                   "--inventory-address", inventory, "--combat-address", combat)
        assert demo.returncode == 0 and "left out" not in demo.stdout, demo.stdout + demo.stderr

    def tearDown(self):
        self.assertEqual(self.page.take_problems(), [])

    def grant(self, bag, quantity, item="gold", **fields):
        return call(self.address, "PickUpItem", {"inventory_id": bag, "item_id": item, "quantity": str(quantity), **fields})

    def combat(self, method, **request):
        return call(self.address, method, request, COMBAT)

    def last_change(self, bag):
        return call(self.address, "ListChanges", {"inventory_id": bag})["changes"][-1]

    def test_up_prints_the_address_of_a_page_that_cannot_be_framed(self):
        with urllib.request.urlopen(self.up.await_text(r"The console is at (\S+)")[1]) as reply:
            policy = reply.headers["Content-Security-Policy"].split("; ")
        for rule in ("default-src 'none'", "script-src 'self'", "connect-src 'self'", "frame-ancestors 'none'"):
            self.assertIn(rule, policy)

    def test_a_pasted_address_asks_for_a_key_and_then_shows_its_view(self):
        page = self.page
        page.load(self.address, view="#/player?realm=demo&owner=aria")
        page.sign_in("not-one-of-the-keys")
        page.wait_for("The key was refused")
        page.look("sign-in-refused")
        page.sign_in(SUPPORT)
        page.wait_for("Hearthblade", ".slot")
        page.wait_for("maria support", "#account")
        page.refresh_until("exchange:smelt")
        page.look("player")
        self.assertNotIn(SUPPORT, page.browser.evaluate("location.href"))
        page.click("Offers")
        page.wait_for("2 Iron ore 80 Gold open", "tr")
        page.wait_for("borin → aria", "tr")
        page.look("player-offers")
        page.click("Cancel…")
        page.submit(reason="ticket 0")
        page.wait_for("2 Iron ore 80 Gold cancelled", "tr")
        page.wait_for("Iron ore 5", ".slot")
        page.click("Sign out", "#account button")
        self.assertEqual((page.texts("h1"), page.browser.evaluate("sessionStorage.length")), (["Sign in"], 0))

    def test_support_grants_freezes_and_removes_by_keyboard(self):
        page, bag = self.page, self.new_bag("kim-bag", owner_id="kim")
        page.load(self.address, SUPPORT, "#/player?realm=default")
        page.type("ki")
        page.press("Enter")
        eventually(lambda: page.texts("td a") == ["kim"])
        page.look("player-found")
        page.press("Tab", "Tab", "Tab", "Tab", "Enter")
        page.wait_for("Grant…")
        page.press("Tab", "Tab", "Tab", "Enter")
        page.submit(item="gold", quantity="40")
        self.assertEqual((page.focused(), self.held(bag)), ("reason", 0))
        page.submit(item="glod", reason="ticket 1")
        page.wait_for("It was refused", "dialog")
        page.look("grant-refused")
        page.submit(item="gold")
        page.wait_for("Gold 40", ".slot")
        page.wait_for("+40 Gold ticket 1 support maria", "tr")
        self.assertEqual(page.focused(), "Grant…")

        page.click("Freeze…")
        page.submit(reason="ticket 2")
        page.wait_for("frozen", ".inventory")
        page.click("Gold", ".slot")
        page.fill(quantity="15", reason="ticket 3")
        page.look("remove")
        page.press("Enter")
        page.wait_for("Gold 25", ".slot")
        self.assertEqual([self.last_change(bag)[name] for name in ("reason", "keyName")], ["ticket 3", "maria"])
        page.click("Unfreeze…")
        page.submit(reason="ticket 4")
        page.wait_for("Freeze…")
        call(self.address, "ConsumeItem", {"inventory_id": bag, "item_id": "gold", "quantity": 5})
        page.wait_for("Gold 20", ".slot")

    def test_a_write_whose_reply_is_lost_is_applied_once_and_to_the_last_digit(self):
        call(self.address, "PutItems", {"items": [{"item_id": "dust", "name": "Dust", "max_stack": str(HOARD)}]})
        page, bag = self.page, self.new_bag("lee-bag", owner_id="lee", slot_count=11)
        page.load(self.address, KEY, "#/player?realm=default&owner=lee")
        page.click("Grant…")
        page.browser.evaluate("""{
            const real = fetch;
            window.fetch = async (url, options) => {
              const reply = await real(url, options);
              if (!url.endsWith('PickUpItem')) return reply;
              window.fetch = real;
              throw new TypeError('the reply is lost');
            };
        }""")
        page.submit(item="dust", quantity=str(HOARD), reason="ticket 5")
        page.wait_for("It may or may not have happened", "dialog")
        page.look("grant-in-doubt")
        page.press("Enter")
        page.wait_for("Granted", "#toast")
        page.wait_for(f"{HOARD:,}", ".slot")
        self.assertEqual(self.held(bag), HOARD)
        for _ in range(10):
            self.grant(bag, HOARD, "dust")
        page.go("item", realm="default", item="dust")
        page.refresh_until(f"Held now {11 * HOARD:,}")

    def test_item_shows_supply_by_source_and_a_trail(self):
        page = self.page
        page.load(self.address, READER, "#/item?realm=demo")
        page.submit(find="curr")
        eventually(lambda: page.texts("td a") == ["Gold"])
        page.look("item-found")
        page.click("Gold")
        page.refresh_until("exchange:buy_potion 600", "tr")
        page.wait_for("bounty 4,000", "tr")
        page.wait_for(f"{int(call(self.address, 'GetSupply', {'realm': 'demo', 'item_id': 'gold'})['held']):,}", ".tile")
        page.look("item-supply")
        page.go("search", realm="demo", owner="borin", item="hearthblade")
        page.click("#", "a.instance")
        page.wait_for("Owner aria", ".facts")
        self.assertRegex(page.wait_for("quest: the cold forge", "tr"), r"borin .* \+1 Hearthblade")
        page.look("item-trail")

    def test_a_revert_is_previewed_by_anyone_and_applied_by_support(self):
        page, bags = self.page, [self.new_bag(f"{owner}-bag", owner_id=owner) for owner in ("max", "noa", "oli")]
        for bag in bags:
            self.grant(bag, 100, reason="exploit")
        call(self.address, "RunExchange", {"exchange_id": "buy_potion", "inventory_ids": bags[:1], "reason": "spent"})
        page.load(self.address, READER, "#/search?realm=default&reason=spent")
        page.refresh_until("+1 Potion")
        page.submit(reason="exploit")
        page.click("Preview a revert of all…")
        page.wait_for("Gold 275 0 25", "dialog tr")
        page.wait_for("25 spent in exchange:buy_potion", "dialog")
        self.assertEqual(page.texts("dialog button"), ["Close"])

        page.load(self.address, SUPPORT, "#/search?realm=default&reason=exploit")
        page.click("Revert…")
        page.wait_for("Take 100 Gold from oli", "dialog")
        page.submit(reason="ticket 6")
        page.wait_for("Reverted.", "dialog")
        self.assertEqual([self.held(bag) for bag in bags], [76, 100, 0])
        page.press("Escape")
        page.wait_for("reverted", "main tr")
        page.look("search")
        page.click("Revert all that match…")
        page.wait_for("Already reverted 1", "dialog")
        page.look("revert-preview")
        page.submit(reason="ticket 7")
        page.wait_for("Reverted.", "dialog")
        page.look("revert-done")
        self.assertEqual([self.held(bag) for bag in bags], [1, 0, 0])

    def test_search_goes_on_past_its_first_page_and_finds_refusals(self):
        page, bag = self.page, self.new_bag("ray-bag", owner_id="ray")
        for number in range(55):
            self.grant(bag, 1, reason=f"drop {number}.")
        with self.assertRaises(urllib.error.HTTPError):
            self.grant(bag, 99, "sword", request_id="swords", reason="too many", overflow="OVERFLOW_REFUSE")
        page.load(self.address, KEY, "#/search?realm=default&owner=ray&refused=on&from=2020-01-01T00:00")
        page.refresh_until("refused", "td")
        page.look("search-long")
        self.assertEqual(len(page.texts("tbody tr")), 50)
        page.click("Show more")
        page.wait_for("drop 0.", "td")
        self.assertEqual(len(page.texts("tbody tr")), 57)

    def test_a_read_only_key_is_offered_no_write(self):
        page = self.page
        page.load(self.address, READER, "#/player?realm=demo&owner=cleo")
        page.refresh_until("bounty paid twice")
        page.click("Gold", ".slot")
        self.assertEqual(set(page.texts("main button:not(.slot), dialog button")), {"Refresh", "Filter", "Preview…", "Close"})
        page.go("fights", realm="demo", tab="loot")
        page.refresh_until("INVENTORY_DELETED")
        self.assertEqual(page.texts("main button"), ["Refresh"])

    def test_an_ended_fight_is_replayed_and_a_moment_has_an_address(self):
        page = self.page
        page.load(self.address, READER, "#/fights?realm=demo")
        page.wait_for("lost-loot-")
        page.look("fights")
        page.click("demo-")
        page.wait_for("tick 0", "#clock")
        page.browser.evaluate("document.getElementById('scrubber').value = 299; document.getElementById('scrubber').focus();"
                              "document.getElementById('scrubber').dispatchEvent(new Event('input'))")
        page.press("ArrowRight")
        page.click("Link to this moment")
        page.load(self.address, READER, page.browser.evaluate("location.hash"))
        page.wait_for("tick 300", "#clock")
        self.assertEqual(page.texts("#party b"), ["aria", "borin", "cleo", "dax"])
        self.assertTrue(page.texts("#tree .active"))
        self.assertRegex(page.wait_for("aria", "tr"), r"\d+ Gold")
        page.look("fight-replay")

    def test_a_running_fight_is_followed_to_its_end(self):
        page, fight = self.page, {"realm": "live", "encounter_id": MARKUP}
        self.combat("CreateEncounter", **fight, boss_id="grux", clock="CLOCK_MANUAL", players=[{"player_id": "<img>"}])
        self.combat("StepEncounter", **fight, ticks=3)
        page.load(self.address, SUPPORT, "#/fights?realm=live&status=running")
        page.click(MARKUP)
        page.wait_for("tick 3", "#clock")
        page.wait_for("Live")
        self.assertEqual(page.texts("#party b"), ["<img>"])
        page.look("fight-live")
        self.combat("StepEncounter", **fight, ticks=6)
        self.combat("EndEncounter", **fight)
        page.wait_for("Ended by the server", "#ending")
        page.wait_for("tick 9", "#clock")

    def test_support_retries_and_redirects_loot(self):
        page, fight = self.page, {"encounter_id": "lost"}
        gone, kept = (self.new_bag(name, owner_id="pia") for name in ("pia-gone", "pia-kept"))
        self.combat("CreateEncounter", **fight, boss_id="grux", players=[{"player_id": "pia", "inventory_id": gone}],
                    clock="CLOCK_MANUAL")
        call(self.address, "DeleteInventory", {"inventory_id": gone})
        self.combat("ApplyRadialDamage", **fight, base_damage=1e6, radius=500, causer_id="pia")
        page.load(self.address, SUPPORT, "#/fights?realm=default&tab=loot")
        page.refresh_until("INVENTORY_DELETED")
        page.look("loot")
        page.click("Retry…")
        page.submit(reason="ticket 8")
        self.up.await_text("was retried.*ticket 8")
        page.wait_for("being tried again", "#toast")
        page.click("Redirect…")
        page.submit(inventoryId=kept, reason="ticket 9")
        page.wait_for("It now goes to pia-kept", "#toast")
        page.refresh_until("All loot has been delivered")
        self.assertGreaterEqual(self.held(kept), 200)

    def test_content_shows_odds_and_earlier_versions(self):
        for health in (5, 6):
            self.combat("PutBoss", text=f"id: imp\nname: '{MARKUP}'\nboss: {{health: {health}}}\ntree: {{wait: 1}}")
        page = self.page
        page.load(self.address, READER, "#/content?realm=demo")
        page.wait_for("unique binds on equip", "tr")
        page.look("content-items")
        page.click("Exchanges")
        page.wait_for("1 run for each account, daily", "tr")
        page.look("content-exchanges")
        page.click("open_relic_box")
        base, with_pity = re.findall(r"([\d.]+)%", page.wait_for("Hearthblade", "tr"))
        self.assertEqual(base, "1")
        self.assertAlmostEqual(float(with_pity), 1 / (1 - 0.99**50), delta=0.01)
        page.look("content-odds")
        page.click("Economy file")
        page.wait_for("loot_tables:", "pre")
        page.look("content-economy")
        page.click("Bosses")
        page.click(MARKUP)
        page.wait_for("health: 6", "pre")
        page.click("Older")
        page.wait_for("health: 5", "pre")
        page.look("content-boss")

    def test_names_that_look_like_markup_stay_text(self):
        page, realm = self.page, {"realm": MARKUP}
        item = {"item_id": MARKUP, "name": MARKUP, "properties": {MARKUP: MARKUP}, "rules": {"unique": True}}
        call(self.address, "PutItems", {"items": [item]})
        self.new_bag(MARKUP, **realm, owner_id=MARKUP, slot_count=1)
        said = {"reason": MARKUP, "public_reason": MARKUP, "source": MARKUP, "attributes": {MARKUP: MARKUP}}
        instance = self.grant(MARKUP, 2, MARKUP, **realm, **said, overflow="OVERFLOW_MAILBOX")["instanceIds"][0]
        page.load(self.address, KEY)
        page.browser.evaluate("""{
            const picker = document.querySelector('#account select');
            picker.selectedIndex = [...picker.options].findIndex(option => option.text.startsWith('<img'));
            picker.dispatchEvent(new Event('change'));
        }""")
        page.click(MARKUP, "td a")
        page.wait_for(MARKUP, "h1")
        page.refresh_until(f"Told the player: {MARKUP}")
        page.click(MARKUP, ".inventory h3 + .slots .slot")
        page.look("markup")
        page.submit(reason=MARKUP)
        page.wait_for(f"Removed 1 {MARKUP}", "#toast")
        eventually(lambda: len(page.texts("button.slot")) == 1)
        for screen, query in (("item", {"item": MARKUP}), ("item", {"instance": instance}), ("content", {"find": "<"})):
            page.go(screen, **realm, **query)
            page.wait_for(MARKUP, "td")
            page.look("markup-" + screen)

    def test_each_screen_says_when_it_has_nothing(self):
        page = self.page
        page.load(self.address, KEY)
        for number, (screen, query, words) in enumerate((
                ("player", {}, "has no owners"), ("player", {"owner": "zed"}, "No inventories here"),
                ("item", {"item": "gem"}, "None was made"), ("item", {"instance": "x"}, "Nobody in this realm holds it"),
                ("search", {}, "Nothing has changed"), ("fights", {}, "has no fights"),
                ("fights", {"fight": "x"}, "ENCOUNTER_NOT_FOUND"), ("content", {"find": "zzz"}, "No item matches"),
                ("search", {"from": "yesterday"}, "INVALID_FIELD"), ("nowhere", {}, "No such screen"))):
            page.go(screen, realm="empty", **query)
            page.wait_for(words)
            page.look(f"empty-{number}")

    def test_it_needs_no_key_where_there_is_none_and_outlasts_a_restart(self):
        page, bag = self.page, self.new_bag("quin-bag", owner_id="quin")
        replica = self.serve_inventory()
        address = replica.http_address()
        page.load(address, view="#/fights?realm=default")
        page.wait_for("no key needed", "#account")
        page.wait_for("--console-combat-url")
        page.look("failing-fights")
        page.go("player", realm="default", owner="quin")
        page.wait_for("0 of 10 slots")
        self.assertEqual(replica.stop(), 0)
        page.wait_for("No connection to Inventory", "#connection")
        page.wait_for("not live")
        page.look("failing-player")
        self.grant(bag, 7)
        self.serve_inventory(listen=address).http_address()
        page.wait_for("Gold 7", ".slot")
        page.wait_for("+7 Gold", "tr")
        self.assertTrue(page.browser.evaluate("document.getElementById('connection').hidden"))

    def test_one_page_reaches_two_services_until_its_key_is_withdrawn(self):
        keys = self.folder / "keys"
        keys.write_text(SUPPORT)
        flags = [f"--support-keys-file={keys}", f"--console-combat-url=http://{self.address}"]
        page = self.page
        page.load(self.serve_inventory(*flags, listen=self.replica_address).http_address(), SUPPORT, "#/fights?realm=demo")
        page.wait_for("victory", "tr")
        page.go("player", realm="demo", owner="aria")
        page.wait_for("Gold", ".slot")
        keys.write_text(READER)
        page.refresh_until("The key was refused")
