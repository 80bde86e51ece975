-- How many reviewed codes belong to no posting.
SELECT count(*) AS n FROM {{ ref('reviews') }} ANTI JOIN {{ ref('postings') }} USING (id)
