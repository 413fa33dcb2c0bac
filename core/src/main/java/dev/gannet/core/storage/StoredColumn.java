package dev.gannet.core.storage;

import dev.gannet.core.type.SqlType;

/** A column of a table. Files know it by its id, which is never reused; the name is a label. */
public record StoredColumn(int id, String name, SqlType type, boolean notNull) {}
