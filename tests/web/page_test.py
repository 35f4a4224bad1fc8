"""Writes real reports with the program that LAIRKEEP names, and uses them in headless Chromium."""

import itertools
import json
import os
import pty
import re
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any

from browser import PATIENCE_SECONDS, Browser

PROGRAM = os.environ["LAIRKEEP"]
ROOT = Path(__file__).resolve().parents[2]
BOSSES = ROOT / "content/bosses"
HOSTILE = "</script><img src=x onerror=alert(1)><!--{{data}}"
WALL = {"min": {"x": 600, "y": -700, "z": -200}, "max": {"x": 760, "y": -500, "z": 400}}


def lairkeep(*arguments: Any, folder: Path = ROOT) -> str:
    done = subprocess.run([PROGRAM, *map(str, arguments)], cwd=folder, capture_output=True, text=True,
                          timeout=PATIENCE_SECONDS)
    assert done.returncode == 0 and not done.stderr, done.stderr
    return done.stdout


class PageTest(unittest.TestCase):
    folder: Path
    browser: Browser

    @classmethod
    def setUpClass(cls) -> None:
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory(ignore_cleanup_errors=True)))
        cls.browser = Browser(cls.folder / "profile")
        cls.addClassCleanup(cls.browser.close)

    def tearDown(self) -> None:
        problems, self.browser.problems = self.browser.problems, []
        self.assertEqual(problems, [])

    def write(self, name: str, text: str) -> Path:
        (self.folder / name).write_text(text)
        return self.folder / name

    def report(self, *arguments: Any) -> str:
        page = self.folder / "page.html"
        output = lairkeep(*arguments, "--report", page)
        self.browser.open(page)
        return output

    def texts(self, selector: str) -> Any:
        return self.browser.evaluate(f"[...document.querySelectorAll({json.dumps(selector)})].map(e => e.textContent)")

    def click(self, selector: str, text: str = "") -> None:
        self.browser.evaluate(f"""[...document.querySelectorAll({json.dumps(selector)})]
            .find(e => e.textContent.includes({json.dumps(text)}))
            .dispatchEvent(new MouseEvent('click', {{bubbles: true}}))""")

    def set(self, element: str, value: Any) -> None:
        self.browser.evaluate(f"""byId('{element}').value = {json.dumps(value)};
            for (const kind of ['input', 'change']) byId('{element}').dispatchEvent(new Event(kind))""")

    def key(self, key: str, code: int) -> None:
        for kind in ("keyDown", "keyUp"):
            self.browser.call("Input.dispatchKeyEvent", type=kind, key=key, windowsVirtualKeyCode=code)

    def tick(self) -> int:
        return int(self.texts("#clock")[0].split("tick ")[1])

    def watch_everything(self) -> str:
        """Scrubs through each sample, and gives all the text that was shown. No frame may hold a broken value."""
        shown: str = self.browser.evaluate("""(() => {
            let text = '';
            byId('show-hits').click();
            for (const sample of [null, ...byId('samples').querySelectorAll('button:not(:first-child)')]) {
              if (sample) sample.click();
              const scrubber = byId('scrubber');
              for (let step = 0; step <= 12; ++step) {
                scrubber.value = Number(scrubber.min) + (scrubber.max - scrubber.min) * step / 12;
                scrubber.dispatchEvent(new Event('input'));
                text += byId('viewer').textContent;
                if (/NaN|Infinity|undefined/.test(byId('viewer').outerHTML)) throw Error(byId('clock').textContent);
              }
            }
            return text + document.body.innerText;
        })()""")
        self.assertNotRegex(shown, r"NaN|Infinity|undefined|null|\[object")
        return shown

    def test_the_page_shows_the_figures_that_the_json_has(self) -> None:
        flags = ["--runs=40", "--players=3", "--skill=0.2", "--potions=1", "--json"]
        boss = json.loads(self.report("sim", BOSSES / "grux.yaml", *flags))["bosses"][0]
        self.assertEqual(self.texts(".tile b")[0], f"{boss['win_rate'] * 100:g}%")
        self.assertEqual(len(self.texts(".time .bar")), len(boss["time_to_kill"]["histogram"]["wins"]))
        self.assertEqual(self.texts(".taken td:first-child"), [row["attack"] for row in boss["damage_taken"]])
        self.assertEqual(len(self.texts(".never")), sum(node["runs"] == 0 for node in boss["trees"][0]["nodes"]))
        for sample, ending in (("Typical win", "Victory"), ("Typical wipe", "Wipe")):
            self.click("#samples button", sample)
            self.set("scrubber", 1_000_000)
            self.assertEqual(self.texts("#ending"), [ending])
        self.assertEqual(self.texts("#party .value"), ["dead"] * 3)
        self.watch_everything()

    def test_the_arena_and_the_tree_show_the_same_moment(self) -> None:
        arena = self.write("arena.json", json.dumps({"obstacles": [WALL]}))
        self.report("sim", BOSSES / "morwen.yaml", "--runs=1", "--arena", arena)
        self.assertEqual([len(self.texts(f"#arena .{part}")) for part in ("facing", "obstacle")], [5, 1])
        self.click(".node", "sweep")
        self.assertEqual(self.texts(".node.active:has(.leaf) b"), ["sweep"])
        self.assertEqual([len(self.texts(f"#arena .{part}")) for part in ("reach", "hit-box")], [1, 0])
        self.set("scrubber", self.tick() + 21)  # The chain opens 0.7 s in.
        self.assertEqual(len(self.texts("#arena .hit-box")), 1)

        self.click(".node", "toll")
        self.assertIn("toll 2.2", self.texts("#arena .telegraph"))
        self.assertIn("knell", self.texts("#blackboard dd"))
        self.set("scrubber", self.tick() + 66)
        self.assertTrue(self.texts("#arena .blast"))
        self.assertIn("toll lands", self.texts("#log span")[:8])

        self.click(".mark.summon")
        self.set("scrubber", self.tick() + 31)
        self.set("thinker", self.browser.evaluate("byId('thinker').options[1].value"))
        self.assertEqual(self.texts("#tree b"), ["slither", "bite", "0.5 s"])
        self.assertTrue(self.texts(".node.active"))
        for camera in ("boss", "whole"):
            self.set("camera", camera)
        self.watch_everything()

    def test_it_plays_pauses_and_steps(self) -> None:
        self.report("sim", BOSSES / "grux.yaml", "--runs=1")
        self.set("speed", "0.25")
        self.click("#play")
        self.assertEqual(self.texts("#play"), ["Pause"])
        two_frames = "new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))"
        for _ in range(300):
            if self.tick() == 0:
                self.browser.evaluate(two_frames)
        self.browser.call("Input.dispatchKeyEvent", type="keyDown", key=" ")
        paused = self.tick()
        self.assertGreater(paused, 0)
        self.browser.evaluate(two_frames)
        self.click("#back")
        self.browser.call("Input.dispatchKeyEvent", type="keyDown", key="ArrowRight", modifiers=8)
        self.assertEqual(self.tick(), paused - 1 + 30)

    def test_the_keys_work_whatever_has_the_focus(self) -> None:
        self.report("sim", BOSSES / "grux.yaml", "--runs=1")
        self.set("speed", "0.25")
        for control in ("#samples button", "#speed", "#camera", "#show-hits", "#scrubber", "#forward"):
            self.set("scrubber", 100)
            self.browser.evaluate(f"document.querySelector('{control}').focus()")
            self.key("ArrowRight", 39)
            self.assertEqual(self.tick(), 101, control)
            self.key(" ", 32)
            self.assertEqual(self.texts("#play"), ["Pause"], control)
            self.assertGreaterEqual(self.tick(), 101, control)
        self.assertEqual(self.browser.evaluate("[byId('speed').value, byId('show-hits').checked]"), ["0.25", False])

    def test_a_tap_on_the_log_seeks_and_a_swipe_does_not(self) -> None:
        self.report("sim", BOSSES / "grux.yaml", "--runs=1", "--players=1", "--skill=0", "--potions=0")
        self.set("scrubber", 1_000_000)
        end = self.tick()
        self.assertIn("bot-1 dies, slain by boss", self.texts("#log span"))
        x, y = self.browser.evaluate("(({x, y}) => [x + 20, y + 5])(byId('log').children[6].getBoundingClientRect())")
        for drop, stays in ((60, True), (0, False)):
            for kind, at in (("mousePressed", y), ("mouseReleased", y + drop)):
                self.browser.call("Input.dispatchMouseEvent", type=kind, x=x, y=at, button="left", clickCount=1)
            self.assertEqual(self.tick() == end, stays)

    def test_each_of_a_raid_of_forty_can_be_told_apart(self) -> None:
        players = [{"player_id": str(76561198000000000 + index), "position": {"x": 900}} for index in range(40)]
        beam = {"min": {"x": 0, "y": -50, "z": 900}, "max": {"x": 99, "y": 50, "z": 999}}
        arena = self.write("arena.json", json.dumps({"players": players, "obstacles": [WALL, beam]}))
        self.report("sim", BOSSES / "grux.yaml", "--runs=1", "--arena", arena)
        self.assertEqual(self.texts("#arena .obstacle"), ["wall", "overhead"])
        self.assertEqual(len(set(self.texts("#party b"))), 40)
        self.assertFalse(self.browser.evaluate(
            "[...document.querySelectorAll('#party b')].some(name => name.scrollWidth > name.clientWidth)"))
        boxes = self.browser.evaluate("""[...document.querySelectorAll('#arena .name')]
            .map(name => name.getBoundingClientRect()).map(box => [box.left, box.top, box.right, box.bottom])""")
        self.assertEqual(len(boxes), 40)
        for a, b in itertools.combinations(boxes, 2):
            self.assertTrue(a[2] <= b[0] or b[2] <= a[0] or a[3] <= b[1] or b[3] <= a[1], (a, b))

    def test_the_raid_shows_its_shapes_auras_and_mechanics(self) -> None:
        self.report("sim", BOSSES / "orrun.yaml", "--runs=2", "--players=8", "--skill=0.9")
        self.assertIn("crucible", self.watch_everything())
        drawn = self.browser.evaluate("""(() => {
            let text = '';
            const scrubber = byId('scrubber');
            for (let tick = Number(scrubber.min); tick < scrubber.max; tick += 45) {
              scrubber.value = tick;
              scrubber.dispatchEvent(new Event('input'));
              for (const shown of document.querySelectorAll('#arena, .chip.aura')) text += shown.textContent;
            }
            return text;
        })()""")
        for name in ("breath", "slag", "flue", "backdraft", "vent", "scorched", "aloft"):
            self.assertIn(name, drawn)

    def test_a_click_on_an_adds_node_stays_with_that_add(self) -> None:
        boss = self.write("brood.yaml", """{id: brood, boss: {health: 9}, adds: {egg: {health: 9, tree: {wait: 1}}},
            tree: {sequence: [summon: egg, wait: 0.2, summon: egg, wait: 99]}}""")
        self.report("sim", boss, "--runs=1", "--time-limit=9")
        self.set("scrubber", 10)
        self.set("thinker", "boss/egg-2")
        for tick in (38, 68):
            self.click(".node", "wait")
            self.assertEqual(self.tick(), tick)

    def test_two_files_show_what_changed_even_if_one_is_never_beaten(self) -> None:
        patched = self.write("hard.yaml", (BOSSES / "grux.yaml").read_text().replace("1000000", "9000000"))
        self.report("sim", BOSSES / "grux.yaml", patched, "--runs=10", "--time-limit=50s")
        self.assertIn("win rate", self.texts(".changed td:first-child"))
        self.assertIn("Out of time", self.watch_everything())

    def test_names_stay_text(self) -> None:
        text = re.sub(r"name: Morwen.*", "name: eel", (BOSSES / "morwen.yaml").read_text())
        words = ["eel", "geyser", "sweep", "flood", "gold", "gap", "potion", "slash", "wade", "fight"]
        for word in words:
            text = re.sub(rf"\b{word}\b", json.dumps(word + HOSTILE), text)
        text = text.replace("omen", "__proto__")
        players = [{"player_id": name, "position": {"x": 900}} for name in ("ann" + HOSTILE, "__proto__", "constructor")]
        self.report("sim", self.write("<img src=x>.yaml", text), "--runs=1",
                    "--arena", self.write("arena.json", json.dumps({"players": players})))
        shown = self.watch_everything()
        for word in [*words, "ann"]:
            self.assertTrue(word + HOSTILE in shown, word)
        self.assertEqual([len(self.texts(tag)) for tag in ("img", "script")], [0, 2])

    def test_the_policy_forbids_markup_and_requests_and_this_suite_would_notice(self) -> None:
        self.report("sim", BOSSES / "grux.yaml", "--runs=1", "--time-limit=1")
        with self.assertRaisesRegex(RuntimeError, "TrustedHTML"):
            self.browser.evaluate("byId('title').innerHTML = '<i></i>'")
        self.assertEqual(self.browser.evaluate("fetch('data:,').then(() => 'fetched', () => 'refused')"), "refused")
        self.browser.evaluate("new Promise(done => { setTimeout(() => missing()); setTimeout(done); })")
        self.assertRegex("".join(self.browser.problems), "Content Security Policy.*missing is not defined")
        self.browser.problems.clear()

    def test_a_fight_of_the_real_service_can_be_watched_from_any_second(self) -> None:
        up = [PROGRAM, "up", "--data-dir", str(self.folder / "data"), "--inventory-port=0", "--combat-port=0"]
        self.folder.chmod(0o755)  # As root, PostgreSQL runs as another user.
        with subprocess.Popen(["timeout", "120", *up], stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as service:
            try:
                assert service.stdout
                ready = next(line for line in service.stdout if line.startswith("ready:"))
                inventory, combat = re.findall(r"127\.0\.0\.1:\d+", ready)[:2]
                demo = lairkeep("demo", "--speed=0", "--seed=1", "--inventory-address", inventory, "--combat-address", combat)
                self.report(*demo[demo.rindex("replay --"):].split(), "--from=0:10")
            finally:
                service.terminate()
        self.assertEqual(self.tick(), 300)
        self.assertIn("shows 0:10.0 to", self.texts("#cut")[0])
        self.assertEqual(len(self.texts(".health polyline")), 5)
        self.assertEqual(self.texts(".health .legend span"), ["aria", "borin", "boss", "cleo", "dax"])
        self.assertRegex(self.watch_everything(), r"aria wins \d+ gold")

    def test_the_progress_bar_goes_to_a_terminal(self) -> None:
        screen, terminal = pty.openpty()
        done = subprocess.run([PROGRAM, "sim", BOSSES / "grux.yaml", "--runs=2", "--threads=1", "--json"],
                              stdout=subprocess.PIPE, stderr=terminal, timeout=PATIENCE_SECONDS)
        os.close(terminal)
        self.assertIn(b" 50% of 2 fights", os.read(screen, 4096))
        os.close(screen)
        self.assertEqual(json.loads(done.stdout)["runs"], 2)

    def test_the_manual_quotes_real_output(self) -> None:
        manual = (ROOT / "docs/balance.md").read_text()
        self.write("grux.yaml", (BOSSES / "grux.yaml").read_text())
        self.write("softer.yaml", (BOSSES / "grux.yaml").read_text().replace("damage: 1800", "damage: 1400"))
        examples = re.findall(r"```console\n\$ lairkeep (.*?)\n(.*?)```", manual, re.DOTALL)
        self.assertEqual(len(examples), 2)
        for command, quoted in examples:
            output = lairkeep(*command.split(), folder=self.folder)
            for part in quoted.split("...\n"):
                self.assertIn(part, output)

    def test_a_slip_of_the_hand_does_not_overwrite_a_boss_file(self) -> None:
        other = self.write("other.yaml", "precious")
        with self.assertRaisesRegex(AssertionError, "must end in .html"):
            lairkeep("sim", BOSSES / "grux.yaml", "--report", other)
        self.assertEqual(other.read_text(), "precious")


if __name__ == "__main__":
    unittest.main()
