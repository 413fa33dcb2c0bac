package dev.gannet.pgwire.login;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.ongres.scram.common.ScramFunctions;
import com.ongres.scram.common.ScramMechanism;
import com.ongres.scram.common.StringPreparation;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.Base64;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A password for SCRAM-SHA-256 (RFC 5802 and 7677), held only as keys derived from it. */
public final class ScramPassword implements Credential.Password {
  private static final ScramMechanism MECHANISM = ScramMechanism.SCRAM_SHA_256;
  private static final int ITERATIONS = 4096;
  private static final int SALT_BYTES = 16;
  private static final int KEY_BYTES = 32;
  private static final int NONCE_LENGTH = 24;

  /** Channel binding is not offered. The user name is the startup packet's, not this. */
  private static final Pattern CLIENT_FIRST =
      Pattern.compile("(?<header>[ny],,)(?<bare>n=[^,]*,r=(?<nonce>[!-~&&[^,]]+)(?:,.*)?)");

  /** The proof is 32 bytes in base 64. */
  private static final Pattern CLIENT_FINAL =
      Pattern.compile(
          "(?<signed>c=(?<binding>[^,]*),r=(?<nonce>[^,]*)(?:,.*)?),p=(?<proof>[A-Za-z0-9+/]{43}=)");

  /** PostgreSQL's stored form. Each key is 32 bytes in base 64. */
  private static final Pattern VERIFIER =
      Pattern.compile(
          "SCRAM-SHA-256\\$(?<iterations>[1-9]\\d{0,8}):(?<salt>(?:[A-Za-z0-9+/]{4}){1,64}(?:[A-Za-z0-9+/]{3}=|[A-Za-z0-9+/]{2}==)?)"
              + "\\$(?<stored>[A-Za-z0-9+/]{43}=):(?<server>[A-Za-z0-9+/]{43}=)");

  private final SecureRandom random;
  private final int iterations;
  private final byte[] salt;
  private final byte[] storedKey;
  private final byte[] serverKey;

  public ScramPassword(String password, SecureRandom random) {
    this.random = random;
    iterations = ITERATIONS;
    salt = ScramFunctions.salt(SALT_BYTES, random);
    byte[] salted =
        ScramFunctions.saltedPassword(
            MECHANISM,
            StringPreparation.POSTGRESQL_PREPARATION,
            password.toCharArray(),
            salt,
            iterations);
    storedKey = ScramFunctions.storedKey(MECHANISM, ScramFunctions.clientKey(MECHANISM, salted));
    serverKey = ScramFunctions.serverKey(MECHANISM, salted);
  }

  private ScramPassword(
      int iterations, byte[] salt, byte[] storedKey, byte[] serverKey, SecureRandom random) {
    this.random = random;
    this.iterations = iterations;
    this.salt = salt;
    this.storedKey = storedKey;
    this.serverKey = serverKey;
  }

  /** Reads what {@link #verifier} gives, if that is what the text is. */
  public static Optional<ScramPassword> ofVerifier(String text, SecureRandom random) {
    Base64.Decoder base64 = Base64.getDecoder();
    return Optional.of(VERIFIER.matcher(text))
        .filter(Matcher::matches)
        .map(
            parts ->
                new ScramPassword(
                    Integer.parseInt(parts.group("iterations")),
                    base64.decode(parts.group("salt")),
                    base64.decode(parts.group("stored")),
                    base64.decode(parts.group("server")),
                    random));
  }

  /**
   * One that nobody knows. Like a real one, it shows the same salt each time that a name is tried.
   */
  public static ScramPassword decoy(String role, byte[] key, SecureRandom random) {
    byte[] salt =
        Arrays.copyOf(ScramFunctions.hmac(MECHANISM, key, role.getBytes(UTF_8)), SALT_BYTES);
    byte[] unknown = ScramFunctions.salt(KEY_BYTES, random);
    return new ScramPassword(ITERATIONS, salt, unknown, unknown, random);
  }

  /** Enough to check the password, and not enough to log in. */
  public String verifier() {
    return "%s$%s:%s$%s:%s"
        .formatted(mechanism(), iterations, base64(salt), base64(storedKey), base64(serverKey));
  }

  @Override
  public String mechanism() {
    return MECHANISM.getName();
  }

  @Override
  public Credential.Exchange begin() {
    return new Attempt();
  }

  private static Matcher parse(Pattern form, String message) {
    Matcher matcher = form.matcher(message);
    if (!matcher.matches()) {
      throw SqlError.of(SqlState.PROTOCOL_VIOLATION, "malformed SCRAM message");
    }
    return matcher;
  }

  private static String base64(byte[] bytes) {
    return Base64.getEncoder().encodeToString(bytes);
  }

  private final class Attempt implements Credential.Exchange {
    private String binding = "";
    private String nonce = "";
    private String transcript = "";

    @Override
    public String challenge(String clientFirst) {
      Matcher first = parse(CLIENT_FIRST, clientFirst);
      binding = base64(first.group("header").getBytes(UTF_8));
      nonce = first.group("nonce") + ScramFunctions.nonce(NONCE_LENGTH, random);
      String serverFirst = "r=" + nonce + ",s=" + base64(salt) + ",i=" + iterations;
      transcript = first.group("bare") + "," + serverFirst;
      return serverFirst;
    }

    @Override
    public Optional<String> verify(String clientFinal) {
      Matcher last = parse(CLIENT_FINAL, clientFinal);
      if (!last.group("binding").equals(binding) || !last.group("nonce").equals(nonce)) {
        throw SqlError.of(SqlState.PROTOCOL_VIOLATION, "invalid SCRAM response")
            .detail("The nonce or the channel binding does not match.");
      }
      String signed = transcript + "," + last.group("signed");
      byte[] proof = Base64.getDecoder().decode(last.group("proof"));
      if (!ScramFunctions.verifyClientProof(MECHANISM, proof, storedKey, signed)) {
        return Optional.empty();
      }
      return Optional.of(
          "v=" + base64(ScramFunctions.serverSignature(MECHANISM, serverKey, signed)));
    }
  }
}
