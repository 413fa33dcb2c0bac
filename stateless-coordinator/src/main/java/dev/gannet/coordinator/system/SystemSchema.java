package dev.gannet.coordinator.system;

import java.util.Arrays;
import java.util.Locale;

/** The schemas that every database has without storing them. */
public enum SystemSchema {
  PG_CATALOG(11),
  INFORMATION_SCHEMA(12_998),
  GANNET(12_999);

  private final int oid;

  SystemSchema(int oid) {
    this.oid = oid;
  }

  public int oid() {
    return oid;
  }

  public String sqlName() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** Whether an OID is a system schema's. */
  public static boolean has(int oid) {
    return Arrays.stream(values()).anyMatch(schema -> schema.oid == oid);
  }
}
