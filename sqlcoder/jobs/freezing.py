"""`freeze`: keep a result as it was published."""

import re

from ..engine.connection import session
from ..errors import InputError
from ..io.catalogue import find_table
from ..io.destinations.warehouse import frozen_table, side_table
from ..io.tables import FROZEN, our_table, table_destination, write_table
from ..options.commands import FreezeOptions
from ..options.declaration import command


@command(FreezeOptions)
def freeze(options: FreezeOptions) -> str:
    """Copy a result, with its probabilities, to `frozen_NAME`, which no later run changes."""
    name, coded = options.name, options.coded
    if not re.fullmatch(r"[\w-]+", name):
        raise InputError(f'a frozen run\'s name may hold letters, digits, "_" and "-", and "{name}" has others.')
    with session(options.warehouse, options.con, write=True) as run:
        if our_table(run, coded) is None:
            raise InputError(f'there is no result "{coded}" to freeze. Run sqlcoder code first.')
        frozen = frozen_table(name)
        pairs = [(coded, frozen), (side_table(coded), side_table(frozen))]
        if any(find_table(run, copy) for _, copy in pairs):
            raise InputError(f'the name "{name}" is taken: a frozen run is never replaced.')
        with run.transaction():
            for original, copy in pairs:
                if source := our_table(run, original):
                    write_table(run, table_destination(run, copy), f"FROM {source} ORDER BY ALL", FROZEN)
    return f"Froze {coded} as the table {frozen}."
