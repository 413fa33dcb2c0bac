package dev.gannet.pgwire.message;

/** How grave a report is, from the least. A fatal error ends the connection. */
public enum Severity {
  NOTICE,
  WARNING,
  ERROR,
  FATAL
}
