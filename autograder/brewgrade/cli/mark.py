import signal
from contextlib import suppress
from pathlib import Path

import click

from brewgrade.cli._results import out_option, update_outputs


@click.command("mark")
@out_option
@click.option("--port", type=click.IntRange(0, 65535), default=0, help="By default, any free one.")
@click.option("--no-browser", is_flag=True, help="Only print the page's address.")
def command(out: Path, port: int, no_browser: bool) -> None:
    """Mark the written answers on a local page."""
    import webbrowser
    from threading import Thread

    from brewgrade.gradebook import Gradebook
    from brewgrade.marking.server import listen

    with Gradebook.open(out) as book:
        if not any(assignment.written for assignment in book.assignments().values()):
            click.echo(f"Nothing to mark: no assignment in {out} has a written question.")
            return
        server, address = listen(book, out, port)
        # A closed terminal ends marking as Ctrl-C does, with the outputs brought up to date.
        for name in {"SIGTERM", "SIGHUP"} & set(dir(signal)):
            signal.signal(getattr(signal, name), signal.default_int_handler)
        with suppress(KeyboardInterrupt):
            click.echo(f"Marking at {address}\nEvery change is saved at once. Ctrl-C stops.")
            if not no_browser:
                Thread(target=webbrowser.open, args=[address], daemon=True).start()
            server.serve_forever()
        update_outputs(book, out)
    click.echo(f"The grades and feedback in {out} are up to date.")
