"""The manual is short, its links lead somewhere, and it names every option."""

import re
import subprocess
import tomllib
from pathlib import Path

import pytest

from gofish_tui.cli.arguments import make_parser
from gofish_tui.options import HelpWanted
from tests.ssh.programs import need
from tests.support.terminals import run

ROOT = Path(__file__).parents[1]
MANUAL = [ROOT / "README.md", *ROOT.glob("docs/*.md")]
MAX_WORDS = 12_000


def prose(page):
    """Without blocks of code, where a line that starts with # is no heading."""
    return re.sub(r"(?ms)^```.*?^```", "", page.read_text("utf-8"))


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", prose(page))
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page):
    """Each relative link, as the file that it leads to and the anchor there."""
    for link in re.findall(r"\]\((?!https?:)([^)]+)\)", prose(page)):
        name, _, anchor = link.partition("#")
        yield (page.parent / name).resolve() if name else page, anchor


def help_of(*command):
    with pytest.raises(HelpWanted) as text:
        make_parser().parse_args([*command, "--help"])
    return str(text.value)


def test_the_manual_is_short():
    words = {page.name: len(page.read_text("utf-8").split()) for page in MANUAL}
    assert len(words) > 10
    assert sum(words.values()) <= MAX_WORDS, words


@pytest.mark.parametrize(
    "page", sorted([*MANUAL, *ROOT.glob("docs/dev/*.md")]), ids=lambda page: page.name
)
def test_every_link_leads_to_a_file_and_a_heading(page):
    for target, anchor in links(page):
        assert target.exists()
        assert not anchor or anchor in anchors(target), f"{target.name}#{anchor}"


@pytest.mark.parametrize(
    ("index", "pages"), [("README.md", "docs/*.md"), ("docs/dev/README.md", "docs/dev/*.md")]
)
def test_every_page_is_in_an_index(index, pages):
    listed = {target for target, _ in links(ROOT / index)} | {(ROOT / index).resolve()}
    assert {page.resolve() for page in ROOT.glob(pages)} <= listed


def test_the_manual_names_every_option():
    commands = re.findall(r"(?m)^    ([a-z]+)", help_of())
    assert {"play", "host", "serve"} <= set(commands)
    option = re.compile(r"--[a-z-]+")
    offered = {each for command in commands for each in option.findall(help_of(command))}
    named = {each for page in MANUAL for each in option.findall(page.read_text("utf-8"))}
    assert offered - named <= {"--help"}


def test_the_changelog_starts_with_this_version():
    version = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
    assert re.findall(r"(?m)^## (.*)", prose(ROOT / "docs/changelog.md"))[0] == version


@pytest.mark.slow
def test_games_move_to_a_new_laptop_as_the_manual_says(tmp_path):
    need("sh", "tar")
    page = (ROOT / "docs/data.md").read_text("utf-8")
    pack, unpack = re.findall(r"```sh\n(.*?)```", page, re.DOTALL)

    def follow(steps, laptop):
        steps = steps.replace("~", laptop)
        subprocess.run(["sh", "-ec", steps], check=True, cwd=tmp_path)

    folder = ".local/share/gofish-tui"
    run(tmp_path / "old" / folder, "play", "--game", "split", typed="name Ann\n")
    follow(pack, "old")
    follow(unpack, "new")
    resumed = run(tmp_path / "new" / folder, "play", "--resume")
    assert "Split. Players: Ann" in resumed.stdout
