"""`--help` for people who are not programmers."""

from typing import Any

import typer
from typer.core import TyperArgument, TyperCommand, TyperGroup

from woundbook.cli.catalogue import COMMANDS, GROUPS


class ByJob(TyperGroup):
    def format_commands(self, ctx: Any, formatter: Any) -> None:
        for group in GROUPS:
            with formatter.section(group):
                for name in (name for name in self.commands if COMMANDS[name].group == group):
                    formatter.write(f"  {name:<9}{self.commands[name].get_short_help_str(68)}\n")
                    formatter.write(f"{'':<11}{typer.style('$ ' + COMMANDS[name].example, dim=True)}\n")


class PlainlyWorded(TyperCommand):
    """Arguments go by their own labels, without Python's types or Typer's brackets."""

    def _arguments(self) -> list[TyperArgument]:
        return [param for param in self.params if isinstance(param, TyperArgument) and not param.hidden]

    def collect_usage_pieces(self, ctx: Any) -> list[str]:
        return [*(argument.metavar or "" for argument in self._arguments()), "[OPTIONS]"]

    def format_options(self, ctx: Any, formatter: Any) -> None:
        arguments = [(argument.metavar or "", argument.help or "") for argument in self._arguments()]
        options = [param.get_help_record(ctx) for param in self.get_params(ctx) if not isinstance(param, TyperArgument)]
        for title, rows in (("Arguments", arguments), ("Options", list(filter(None, options)))):
            if rows:
                with formatter.section(title):
                    formatter.write_dl(rows)
