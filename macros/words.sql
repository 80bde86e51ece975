-- The lower-case words of a text in any alphabet, without markup, punctuation or numbers.
CREATE MACRO text_words(val) AS
regexp_extract_all(without_markup(val), '\pL[\pL\pM\pN]*[+#]*');

-- A text in lower case, with its HTML tags and entities turned into spaces.
CREATE MACRO without_markup(val) AS
regexp_replace(lower(nfc_normalize(val)), '(?s)' || tag_pattern() || '|&#?\w+;|&nbsp', ' ', 'g');

-- An HTML tag, or a whole script or style.
CREATE MACRO tag_pattern() AS
'<script.*?</script>|<style.*?</style>|<[a-z/!][^<>]*>';

-- Each word of a list cut to some letters.
CREATE MACRO cut_words(words, n_letters) AS
list_transform(words, lambda word: left(word, n_letters));

-- Whether a text is too long to equal another by chance.
CREATE MACRO is_long_text(val) AS
coalesce(length(val) > 200, FALSE);

-- A text's words cut to six letters, which joins most forms of a word in any inflected language.
CREATE MACRO text_stems(val) AS
cut_words(text_words(coalesce(val, '')), 6);

-- Each word of a list joined to the next.
CREATE MACRO word_pairs(words) AS
list_transform(  -- noqa: PRS
    words[2:], lambda word, place: words[place] || ' ' || word
);

-- A short list without its repeats. Searching it is three times as fast as list_distinct.
CREATE MACRO without_repeats(items) AS
list_filter(  -- noqa: PRS
    items, lambda item, place: list_position(items, item) = place
);

-- A list of words of any length without its repeats.
CREATE MACRO each_once(words) AS
if(len(words) > 20, list_distinct(words), without_repeats(words));
