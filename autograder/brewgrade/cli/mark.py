import signal
from contextlib import suppress
from pathlib import Path

import click

from brewgrade.cli._results import out_option, say, update_outputs

FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.command("mark")
@out_option
@click.option("--marker", multiple=True, metavar="NAME", help="Give a marker their own link.")
@click.option("--withdraw", multiple=True, metavar="NAME", help="End a marker's link, and exit.")
@click.option("--scores", is_flag=True, help="Start on the page for changing a student's scores.")
@click.option("--host", default="127.0.0.1", metavar="ADDRESS", help="To serve other machines.")
@click.option("--certificate", type=FILE, help="The TLS certificate that --host needs.")
@click.option("--key", type=FILE, help="The certificate's private key.")
@click.option("--port", type=click.IntRange(0, 65535), default=0, help="By default, any free one.")
@click.option("--no-browser", is_flag=True, help="Only print the page's address.")
def command(
    out: Path,
    marker: tuple[str, ...],
    withdraw: tuple[str, ...],
    scores: bool,
    host: str,
    certificate: Path | None,
    key: Path | None,
    port: int,
    no_browser: bool,
) -> None:
    """Mark the written answers in a browser, alone or as a team."""
    import webbrowser
    from threading import Thread

    from brewgrade.gradebook import Gradebook
    from brewgrade.marking.app import create_app
    from brewgrade.marking.links import Links
    from brewgrade.marking.report_writer import ReportWriter
    from brewgrade.marking.server import Address, listening

    if marker and withdraw:
        raise click.UsageError("Give --withdraw and --marker in separate commands.")
    address, links = Address(host, port, certificate, key), Links(out)
    with Gradebook.open(out) as book:
        for name in withdraw:
            links.withdraw(name)
            say(f"The link of {name} no longer works. Their marks stay.")
        if withdraw:
            return
        assignments = book.assignments()
        if not scores and not any(each.written for each in assignments.values()):
            click.echo(f"Nothing to mark: no assignment in {out} has a written question.")
            click.echo("To change a code question's score in the browser, add --scores.")
            return
        for name in marker:
            links.add(name)
        # A closed terminal ends marking as Ctrl-C does, with the outputs brought up to date.
        for name in {"SIGTERM", "SIGHUP"} & set(dir(signal)):
            signal.signal(getattr(signal, name), signal.default_int_handler)
        with (
            suppress(KeyboardInterrupt),
            ReportWriter(out) as writer,
            listening(create_app(book, out, links, writer), address, links) as (server, url),
        ):
            own = f"{url}/{links.owner_token}/{'scores.html' if scores else ''}"
            click.echo(f"Marking at {own}")
            for name, token in links.read().tokens.items():
                say(f"{name}: {url}/{token}/")
            click.echo("Every change is saved at once. Ctrl-C stops.")
            for name in assignments:  # In case the last server was killed before it wrote them.
                writer.changed(name)
            if not no_browser:
                Thread(target=webbrowser.open, args=[own], daemon=True).start()
            server.serve()
        update_outputs(book)
    click.echo(f"The grades and feedback in {out} are up to date.")
