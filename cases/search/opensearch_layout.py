"""The index's layout, and the scripts that OpenSearch runs to score and return its hits."""

import numpy as np

# BM25 on Whoosh's scale, to which the ranker's thresholds refer. Lucene's own is lower.
SIMILARITY = {
    "type": "scripted",
    "weight_script": {
        "source": "query.boost * (Math.log((double) field.docCount / (term.docFreq + 1)) + 1)"
    },
    "script": {
        "source": """
            double length = doc.length * (double) field.docCount / field.sumTotalTermFreq;
            return weight * doc.freq * 2.2 / (doc.freq + 1.2 * (0.25 + 0.75 * length));
        """
    },
}
LAYOUT = {
    "settings": {
        "number_of_shards": 1,  # so that every score rests on the same frequencies
        "auto_expand_replicas": "0-1",
        "similarity": {"whoosh": SIMILARITY},
    },
    "mappings": {
        "dynamic": False,
        "properties": {
            "key": {"type": "long", "index": False},
            "terms": {"type": "text", "analyzer": "whitespace", "similarity": "whoosh"},
            "words": {"type": "text", "analyzer": "whitespace"},
            "vocabulary": {"type": "keyword"},
        },
    },
}

# Every hit's key and score, packed. As hits they would be far slower, and stop at 10,000.
HIT = np.dtype([("key", "<i8"), ("score", "<f4")])
# In pieces of 1,000, because Java is slow to free large arrays, and OpenSearch then refuses work.
PACKED_HITS = {
    "init_script": "state.pieces = []; state.bytes = new byte[12000]; state.end = new int[1];",
    "map_script": """
        int[] end = state.end; byte[] bytes = state.bytes; int at = end[0];
        long key = doc['key'].value; int score = Float.floatToIntBits((float) _score);
        for (int shift = 0; shift < 64; shift += 8) bytes[at++] = (byte) (key >> shift);
        for (int shift = 0; shift < 32; shift += 8) bytes[at++] = (byte) (score >> shift);
        if (at == bytes.length) state.pieces.add(Base64.getEncoder().encodeToString(bytes));
        end[0] = at == bytes.length ? 0 : at;
    """,
    "combine_script": """
        byte[] rest = new byte[state.end[0]];
        System.arraycopy(state.bytes, 0, rest, 0, rest.length);
        state.pieces.add(Base64.getEncoder().encodeToString(rest));
        return state.pieces;
    """,
    "reduce_script": "return states",
}
