"""The options that several commands have."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ..engine.connection import Connection
from ..engine.folders import FilePath
from ..io.columns import USUAL_DATE, USUAL_PARENT, USUAL_SECTOR, USUAL_SOURCE, Columns
from ..io.files.text_files import USUAL_ENCODING
from .declaration import Options, option
from .limits import Range

AnySource = Any  # a table's name, a file, a glob, a list of files, a frame or a relation
SOURCES, COLUMNS, OUTPUT, RESOURCES = "sources", "columns", "output", "resources and debugging"


class Warehouse(Options, group=SOURCES):
    warehouse: FilePath | Connection | None = option(
        "WAREHOUSE", "a DuckDB file, or a PostgreSQL URL", default=None, kw_only=False
    )
    con: Connection | None = option("", "an open connection, in place of a warehouse", default=None, flag="none")


class Session(Warehouse, group=RESOURCES):
    encoding: str | None = option(
        "NAME",
        "of text files that are not UTF-8 or UTF-16, such as cp1250",
        default=None,
        usual=USUAL_ENCODING,
        group=SOURCES,
    )
    memory_limit: str | None = option("SIZE", "such as 4GB; never changes a result", default=None)
    threads: int | None = option("N", "never changes a result", default=None, limits=Range(1, 4096, whole=True))


class Overwrite(Options, group=OUTPUT):
    overwrite: bool = option(None, "replace a table or file that sqlcoder did not make", default=False)


class Out(Overwrite, group=OUTPUT):
    out: FilePath | None = option("FILE", "write the result to a .parquet, .csv, .tsv or .xlsx file", default=None)


class Report(Overwrite, group=OUTPUT):
    report: FilePath | None = option("FILE", "also write an offline HTML page with charts", default=None)


class JobOptions(Session, group=COLUMNS):
    """For any job on postings or on a result."""

    id: str = option("COLUMN", "the posting's id, in every source", default=Columns.id)
    target: str = option("COLUMN", "the code to fill in", default=Columns.target)
    classification: AnySource = option("SOURCE", "the valid codes and their levels", default=None, group=SOURCES)


class DatedPostings(JobOptions, group=COLUMNS):
    postings: AnySource = option(
        "SOURCE",
        "a table, file, folder or glob",
        default=None,
        usual="the table postings, or the itaposts schema",
        group=SOURCES,
    )
    date: str | None = option("COLUMN", "the posting's date, or none", default=None, usual=f"{USUAL_DATE}, if present")


class GroupedPostings(DatedPostings, group=COLUMNS):
    skills: AnySource = option(
        "SOURCE",
        "a source of skills, or none",
        default=None,
        usual="the postings' own column, or the table skills",
        group=SOURCES,
    )
    restrictor: str | None = option(
        "COLUMN", "the group that narrows the codes, or none", default=Columns.restrictor, none_means="none"
    )
    skill: str = option(
        "COLUMN", "the skill, or a field as in skills.label", default=Columns.skill, usual=f"{Columns.skill}, or its id"
    )
    skill_separator: str | None = option(
        "TEXT", "what parts several skills in a cell, or none", default=None, usual="a list, ; or |"
    )
    missing: str | Sequence[str] = option("VALUE", 'a further way of writing "no code"', default=())


class RowOptions(Options, group=SOURCES):
    last_months: int | None = option(
        "N", "read only the latest N months that the postings have", default=None, limits=Range(1, 12_000, whole=True)
    )
    reviewed: AnySource = option(
        "SOURCE", "ids with checked codes, to add to the stored reviews; none uses no review", default=None
    )


class EvidenceOptions(GroupedPostings, group=COLUMNS):
    parent: str | None = option(
        "COLUMN", "the group's parent, or none", default=None, usual=f"{USUAL_PARENT}, if present"
    )
    parents: AnySource = option("SOURCE", "each group's parent, if the postings lack it", default=None, group=SOURCES)
    sector: str | None = option("COLUMN", "the sector, or none", default=None, usual=f"{USUAL_SECTOR}, if present")
    covariate: str | Sequence[str] = option("COLUMN", "further evidence for blend", default=())
    text: str | Sequence[str] = option("COLUMN", "a text for blend to read", default=())


class PostingOptions(EvidenceOptions, RowOptions, group=COLUMNS):
    """For a job that runs a method."""

    index: AnySource | Sequence[AnySource] = option(
        "SOURCE",
        "titles with their codes, for blend; or none",
        default=None,
        usual="the classification's labels",
        group=SOURCES,
    )
    official: AnySource = option(
        "SOURCE", "a crosswalk of (group, code), for groups without a label", default=None, group=SOURCES
    )
    source: str | None = option(
        "COLUMN", "the site that a posting came from, or none", default=None, usual=f"{USUAL_SOURCE}, if present"
    )
    keep_steps: FilePath | None = option(
        "FILE", "save each step's rows in a DuckDB file, to audit them", default=None, group=RESOURCES
    )
