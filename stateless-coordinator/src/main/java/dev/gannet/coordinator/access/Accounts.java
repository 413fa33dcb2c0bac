package dev.gannet.coordinator.access;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.functions.datetime.Timestamps;
import dev.gannet.metadata.CatalogObject;
import dev.gannet.metadata.Transaction;
import dev.gannet.metadata.cluster.Role;
import dev.gannet.metadata.cluster.Token;
import dev.gannet.pgwire.login.Credential;
import dev.gannet.pgwire.login.ScramPassword;
import java.net.InetAddress;
import java.security.SecureRandom;
import java.time.Clock;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * Decides what a client must show to be a role. Each call reads the newest catalog, and may block.
 */
public final class Accounts {

  private final Supplier<Transaction> transactions;
  private final Clock clock;
  private final SecureRandom random;
  private final boolean loopbackOnly;
  private final Optional<ScramPassword> givenPassword;
  private final byte[] decoyKey = new byte[32];

  /**
   * Refuses an address beyond loopback if the superuser has no password.
   *
   * @param password the first superuser's. It takes the place of any in the catalog
   */
  public Accounts(
      Supplier<Transaction> transactions,
      InetAddress listen,
      Optional<String> password,
      Clock clock,
      SecureRandom random) {
    this.transactions = transactions;
    this.clock = clock;
    this.random = random;
    random.nextBytes(decoyKey);
    loopbackOnly = listen.isLoopbackAddress();
    if (password.filter(String::isEmpty).isPresent()) {
      throw SqlError.of(SqlState.CONFIG_FILE_ERROR, "the password is empty");
    }
    givenPassword = password.map(text -> new ScramPassword(text, random));
    if (!loopbackOnly && !superuserHasPassword()) {
      throw SqlError.of(
          SqlState.CONFIG_FILE_ERROR,
          "listening on %s needs a superuser password: give --password-file",
          listen.getHostAddress());
    }
  }

  /** What a client that names a role is asked, and the role if there is one. */
  public record Account(Credential credential, Optional<Role> role) {}

  /**
   * Once passwords are in use, an unknown name is asked for one too, so that names cannot be
   * probed.
   */
  public Account account(String name) {
    Optional<Role> role;
    try (Transaction catalog = transactions.get()) {
      role = Role.find(catalog, name);
    }
    Optional<ScramPassword> password = role.flatMap(this::password);
    if (password.isPresent() && !role.filter(this::hasExpired).isPresent()) {
      return new Account(password.get(), role);
    }
    boolean trusted =
        loopbackOnly && password.isEmpty() && (role.isPresent() || !superuserHasPassword());
    return new Account(
        trusted ? new Credential.Trusted() : ScramPassword.decoy(name, decoyKey, random), role);
  }

  private Optional<ScramPassword> password(Role role) {
    if (role.oid() == CatalogObject.SUPERUSER && givenPassword.isPresent()) {
      return givenPassword;
    }
    return Optional.ofNullable(role.verifier())
        .flatMap(verifier -> ScramPassword.ofVerifier(verifier, random));
  }

  private boolean hasExpired(Role role) {
    return role.validUntil() != null && role.validUntil() < Timestamps.of(clock.instant());
  }

  private boolean superuserHasPassword() {
    try (Transaction catalog = transactions.get()) {
      return catalog
          .object(CatalogObject.SUPERUSER, Role.class)
          .flatMap(this::password)
          .isPresent();
    }
  }

  /** The role that a REST client's token stands for. */
  public Optional<Role> bearer(String secret) {
    try (Transaction catalog = transactions.get()) {
      return Token.of(catalog, secret)
          .flatMap(token -> catalog.object(token.owner(), Role.class))
          .filter(role -> role.has(Role.Attribute.LOGIN));
    }
  }
}
