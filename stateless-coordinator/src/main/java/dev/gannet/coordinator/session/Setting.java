package dev.gannet.coordinator.session;

/**
 * The definition of a run-time setting.
 *
 * @param name as SHOW spells it; lookups ignore case
 * @param reported whether clients are told of each change
 */
record Setting(String name, String initial, Check check, boolean reported, String description) {
  /** Turns a value into the form that SHOW gives, or throws if the setting cannot have it. */
  interface Check {
    String canonical(String setting, String value);
  }

  String canonical(String value) {
    return check.canonical(name, value);
  }
}
