package dev.gannet.pgwire.login;

import java.util.Optional;

/** What a role must show to log in. */
public sealed interface Credential permits Credential.Trusted, Credential.Password {
  /** Nothing: the role's name is enough. */
  record Trusted() implements Credential {}

  /** Knowledge of a password, proved by SASL. */
  non-sealed interface Password extends Credential {
    String mechanism();

    /** Starts one client's attempt. */
    Exchange begin();
  }

  /** The server's side of one SASL conversation. */
  interface Exchange {
    /** Answers the client's first message. */
    String challenge(String clientFirst);

    /** Answers the client's last message, or gives nothing if its proof is wrong. */
    Optional<String> verify(String clientFinal);
  }
}
