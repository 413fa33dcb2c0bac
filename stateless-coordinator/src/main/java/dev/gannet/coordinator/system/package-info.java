/**
 * Owns the tables whose rows are computed when a query reads them: PostgreSQL's catalogs, and the
 * views in the schema {@code gannet}. To the binder and the optimizer they are ordinary tables.
 */
package dev.gannet.coordinator.system;
