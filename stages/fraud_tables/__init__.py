"""Whether the papers' conclusions carry over to six other fraud tables."""
