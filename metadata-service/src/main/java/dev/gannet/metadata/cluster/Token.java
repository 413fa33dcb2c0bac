package dev.gannet.metadata.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import dev.gannet.metadata.Address;
import dev.gannet.metadata.Catalog;
import dev.gannet.metadata.CatalogEdits;
import dev.gannet.metadata.Dependency;
import dev.gannet.metadata.NameSpace;
import dev.gannet.metadata.ObjectKind;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What lets a REST client act as a role. It goes when its role does.
 *
 * <p>The client holds {@code gannet_OID_RANDOM}: the OID finds the object, which keeps only a
 * digest. The random part has 256 bits, so a fast digest is enough.
 *
 * @param owner the role
 */
public record Token(int oid, String name, int owner, String digest) implements ClusterObject {
  private static final Pattern SECRET = Pattern.compile("gannet_(\\d{1,9})_\\p{XDigit}{64}");
  private static final int RANDOM_BYTES = 32;

  /** Adds a token to a catalog, and gives its secret, which nothing can give again. */
  public static String issue(CatalogEdits catalog, String name, int role, SecureRandom random) {
    byte[] bytes = new byte[RANDOM_BYTES];
    random.nextBytes(bytes);
    int oid = catalog.newOid();
    String secret = "gannet_" + oid + "_" + HexFormat.of().formatHex(bytes);
    catalog.create(new Token(oid, name, role, digest(secret)));
    return secret;
  }

  public static Optional<Token> find(Catalog catalog, String name) {
    return catalog.child(CLUSTER, NameSpace.TOKEN, name).map(Token.class::cast);
  }

  /** The token that has this secret. */
  public static Optional<Token> of(Catalog catalog, String secret) {
    Matcher parts = SECRET.matcher(secret);
    return parts.matches()
        ? catalog
            .object(Integer.parseInt(parts.group(1)), Token.class)
            .filter(
                token ->
                    MessageDigest.isEqual(
                        token.digest.getBytes(UTF_8), digest(secret).getBytes(UTF_8)))
        : Optional.empty();
  }

  private static String digest(String secret) {
    return Hashing.sha256().hashString(secret, UTF_8).toString();
  }

  @Override
  public ObjectKind kind() {
    return ObjectKind.TOKEN;
  }

  @Override
  public List<Dependency> dependencies() {
    return List.of(Dependency.owned(oid, Address.of(owner)));
  }
}
