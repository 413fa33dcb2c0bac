package dev.gannet.core.rpc;

/** The byte before each value of a message. */
enum Tag {
  NULL,
  /** A record that came earlier, by its number. Plans share subtrees, and types above all. */
  REPEAT,
  RECORD,
  ENUM,
  LIST,
  SET,
  MAP,
  OPTIONAL,
  ERROR,
  /** One of {@link Leaf#ALL}. */
  LEAF
}
