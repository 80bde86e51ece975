"""Occupation codes for job advertisements, computed in SQL inside a DuckDB warehouse.

__init__.pyi lists the public names. Each is imported on first use, so that a command loads only what it needs.
"""

import lazy_loader

from . import skillviz  # noqa: F401  (DuckDB and the runner, which every function needs)

__version__ = "0.2.0.dev0"
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
