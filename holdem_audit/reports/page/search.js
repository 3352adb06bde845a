// Returns a function from a query to whether each text has every word of it.
function searchIn(texts) {
  const haystacks = texts.map((text) => ` ${text.toLowerCase().replace(/\s+/g, " ")} `);
  const isPlace = (word) => /.:\d+$/.test(word);

  // An id or a line is sought whole if it can be, so that #19 does not also find #192.
  function needle(word) {
    if (!word.startsWith("#") && !isPlace(word)) return word;
    const has = (sought) => haystacks.some((text) => text.includes(sought));
    // `check` may have printed a file with more of its path than the report has.
    const tails = word.split(/[/\\]/).map((_, start, parts) => parts.slice(start).join("/"));
    return [...tails.map((tail) => `${tail} `), ...tails].find(has) ?? word;
  }

  return (query) => {
    const spelt = query.toLowerCase().replace(/\bhand\s+#?(?=\S*\d)/g, "#").replace(/(:\d+):(?=\s|$)/g, "$1");
    const needles = spelt.split(/\s+/).filter(Boolean).map(needle);
    const phrase = query.toLowerCase().trim();
    const isLiteral = (text) => /\bhand\s/.test(phrase) && text.includes(`${phrase} `);
    return haystacks.map((text) => needles.every((each) => text.includes(each)) || isLiteral(text));
  };
}
