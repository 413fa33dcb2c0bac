package dev.gannet.metadata;

import dev.gannet.core.storage.DataFile;

/** A file of a table, with the id that its rows' addresses start with. Ids are never reused. */
public record StoredFile(long id, DataFile data) {}
