package dev.gannet.executor.scan;

import dev.gannet.executor.key.KeyFilter;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/**
 * The build keys of a join above, which a scan's column must be among.
 *
 * @param keys completes before the scan starts; empty if there is no filter after all
 */
public record RuntimeFilter(int column, CompletableFuture<Optional<KeyFilter>> keys) {}
