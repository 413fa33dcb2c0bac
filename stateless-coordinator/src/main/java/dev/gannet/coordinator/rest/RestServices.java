package dev.gannet.coordinator.rest;

import dev.gannet.coordinator.access.Accounts;
import dev.gannet.coordinator.statement.Services;
import dev.gannet.metadata.Transaction;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/**
 * What the routes work with.
 *
 * @param isServing false once the coordinator drains
 */
public record RestServices(
    Services services,
    Accounts accounts,
    Supplier<Transaction> transactions,
    BooleanSupplier isServing) {}
