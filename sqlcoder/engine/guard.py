"""What a job reads, which none of its outputs may land on."""

from dataclasses import dataclass, field
from pathlib import Path

from ..errors import InputError


@dataclass
class Inputs:
    files: set[Path] = field(default_factory=set)  # folders too
    tables: set[tuple[str, ...]] = field(default_factory=set)
    opaque_source: str | None = None  # one that reads files which cannot be told beforehand

    def refuse_file(self, path: Path, is_foreign: bool) -> None:
        """`is_foreign` says that the path holds a file which the command did not make."""
        for each in filter(Path.exists, self.files):
            if path.exists() and path.samefile(each):
                raise InputError(f'"{path}" is an input of this job. Choose another destination.')
            if path.resolve().is_relative_to(each.resolve()):
                raise InputError(f'"{path}" is in a folder that is an input of this job. Choose another destination.')
        if is_foreign and self.opaque_source:
            raise InputError(
                f'"{path}" may be an input of this job, as the files behind {self.opaque_source} cannot be told. '
                "Choose another destination, or remove the file yourself."
            )
