package dev.gannet.core.net;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import io.netty.handler.ssl.util.InsecureTrustManagerFactory;
import java.nio.file.Path;
import javax.net.ssl.SSLException;

/**
 * A node's certificate chain and private key, as PEM files. No authority vouches for a certificate:
 * the proofs of the cluster secret cover it, so one that a third party put in its place fails them.
 */
public record Tls(Path certificate, Path key) {
  private static final String PROTOCOL = "TLSv1.3";

  public SslContext server() {
    try {
      return SslContextBuilder.forServer(certificate.toFile(), key.toFile())
          .protocols(PROTOCOL)
          .build();
    } catch (SSLException | IllegalArgumentException e) {
      throw unusable(e);
    }
  }

  SslContext client() {
    try {
      return SslContextBuilder.forClient()
          .trustManager(InsecureTrustManagerFactory.INSTANCE)
          .endpointIdentificationAlgorithm(null)
          .protocols(PROTOCOL)
          .build();
    } catch (SSLException e) {
      throw unusable(e);
    }
  }

  private SqlError unusable(Exception cause) {
    return SqlError.of(
            SqlState.CONFIG_FILE_ERROR,
            "could not load TLS certificate \"%s\" with key \"%s\": %s",
            certificate,
            key,
            cause.getMessage())
        .causedBy(cause);
  }
}
