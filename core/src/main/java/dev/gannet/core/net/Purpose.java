package dev.gannet.core.net;

/** What a link is for. Both ends must name the same. */
public enum Purpose {
  /** Calls. */
  CONTROL,
  /** Frames between two forward nodes. */
  DATA,
  /** A process's registration with the forward node of its host, and their doorbells. */
  ATTACHMENT
}
