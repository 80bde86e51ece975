-- These releases can lose rows in a join, as this optimiser hands a filter to a scan before it is filled.
SET disabled_optimizers = concat(  -- noqa: PRS
    current_setting('disabled_optimizers'),
    if(ltrim(version(), 'v') IN ('1.5.0', '1.5.1', '1.5.2'), ',join_filter_pushdown', '')
);
