package dev.gannet.coordinator.syntax;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A statement about what all databases share: roles, tokens, warehouses and resource queues. */
public sealed interface AdminStatement extends Statement {
  /**
   * CREATE ROLE, USER or GROUP.
   *
   * @param options attributes such as {@code login} with {@code true} or {@code false}, and {@code
   *     connection limit}, {@code password}, {@code valid until} and {@code resource queue}
   */
  record CreateRole(String name, Map<String, Option> options) implements AdminStatement {}

  /** ALTER ROLE with the options of {@link CreateRole}. A null role is the session's own. */
  record AlterRole(@Nullable String name, Map<String, Option> options) implements AdminStatement {}

  /** ALTER ROLE RENAME TO. */
  record RenameRole(String name, String newName) implements AdminStatement {}

  /**
   * ALTER ROLE SET and RESET.
   *
   * @param setting null for all
   * @param values empty to reset
   */
  record SetForRole(@Nullable String name, @Nullable String setting, List<String> values)
      implements AdminStatement {}

  /** DROP ROLE. */
  record DropRoles(List<String> names, boolean ifExists) implements AdminStatement {}

  /** CREATE TOKEN. A null role is the session's own. */
  record CreateToken(String name, @Nullable String role) implements AdminStatement {}

  /** DROP TOKEN. */
  record DropToken(String name, boolean ifExists) implements AdminStatement {}

  /** CREATE WAREHOUSE. */
  record CreateWarehouse(String name, boolean ifNotExists, Map<String, Option> options)
      implements AdminStatement {}

  /** ALTER WAREHOUSE. Only SET has options. */
  record AlterWarehouse(String name, boolean ifExists, Action action, Map<String, Option> options)
      implements AdminStatement {
    /** The SQL keyword. */
    public enum Action {
      SET,
      SUSPEND,
      RESUME
    }
  }

  /** DROP WAREHOUSE. */
  record DropWarehouse(String name, boolean ifExists) implements AdminStatement {}

  /** CREATE RESOURCE QUEUE. A percentage keeps its sign. */
  record CreateQueue(String name, Map<String, Option> options) implements AdminStatement {}

  /** ALTER RESOURCE QUEUE. */
  record AlterQueue(String name, Map<String, Option> options) implements AdminStatement {}

  /** DROP RESOURCE QUEUE. */
  record DropQueue(String name, boolean ifExists) implements AdminStatement {}
}
