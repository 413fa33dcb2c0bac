package dev.gannet.metadata;

import java.util.List;

/**
 * The files of a table as one transaction sees them, in the order that they were added.
 *
 * @param version of the last commit that changed them
 * @param uncommitted whether some are the transaction's own. If not, the table's OID and {@code
 *     version} identify the contents.
 */
public record TableContents(Version version, boolean uncommitted, List<StoredFile> files) {}
