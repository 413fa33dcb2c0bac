package dev.gannet.core.net;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.ByteToMessageDecoder;
import io.netty.handler.ssl.SslHandler;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.security.cert.Certificate;
import java.security.cert.CertificateEncodingException;
import java.util.List;
import javax.net.ssl.SSLPeerUnverifiedException;
import javax.net.ssl.SSLSession;
import org.jspecify.annotations.Nullable;

/**
 * Has both ends of a connection prove the cluster secret, and then removes itself.
 *
 * <pre>
 * caller: greeting, nonce
 * callee: nonce
 * caller: proof
 * callee: proof
 * </pre>
 *
 * Every message has a fixed size, so a stranger can make a node hold no memory. It gets a random
 * number at most.
 */
final class Handshake extends ByteToMessageDecoder {
  private static final int PROTOCOL_VERSION = 1;
  private static final int NONCE_BYTES = 32;
  private static final byte[] CALLER = {'>'};
  private static final byte[] CALLEE = {'<'};
  private static final SecureRandom RANDOM = new SecureRandom();

  private final ClusterSecret secret;
  private final boolean calling;
  private final Runnable proven;
  private final byte[] greeting;
  private final byte[] nonce = new byte[NONCE_BYTES];
  private byte @Nullable [] peerNonce;

  Handshake(ClusterSecret secret, Purpose purpose, boolean calling, Runnable proven) {
    this.secret = secret;
    this.calling = calling;
    this.proven = proven;
    greeting = ("gannet " + PROTOCOL_VERSION + " " + purpose.ordinal() + "\n").getBytes(US_ASCII);
    RANDOM.nextBytes(nonce);
  }

  @Override
  public void channelActive(ChannelHandlerContext context) {
    if (calling) {
      send(context, greeting, nonce);
    }
    context.fireChannelActive();
  }

  @Override
  protected void decode(ChannelHandlerContext context, ByteBuf in, List<Object> out)
      throws SSLPeerUnverifiedException, CertificateEncodingException {
    byte[] theirs = peerNonce;
    if (theirs == null) {
      readNonce(context, in);
    } else if (in.readableBytes() >= ClusterSecret.PROOF_BYTES) {
      expect(in, proof(context, !calling, theirs), "it does not know the cluster secret");
      if (!calling) {
        send(context, proof(context, false, theirs));
      }
      proven.run();
      context.pipeline().remove(this);
    }
  }

  private void readNonce(ChannelHandlerContext context, ByteBuf in)
      throws SSLPeerUnverifiedException, CertificateEncodingException {
    if (in.readableBytes() < NONCE_BYTES + (calling ? 0 : greeting.length)) {
      return;
    } else if (!calling) {
      expect(in, greeting, "it speaks another protocol");
    }
    byte[] theirs = new byte[NONCE_BYTES];
    in.readBytes(theirs);
    peerNonce = theirs;
    send(context, calling ? proof(context, true, theirs) : nonce);
  }

  private static void expect(ByteBuf in, byte[] expected, String otherwise) {
    byte[] actual = new byte[expected.length];
    in.readBytes(actual);
    if (!MessageDigest.isEqual(expected, actual)) {
      in.skipBytes(in.readableBytes());
      throw SqlError.of(SqlState.CONNECTION_FAILURE, "%s", otherwise);
    }
  }

  private byte[] proof(ChannelHandlerContext context, boolean ofCaller, byte[] theirs)
      throws SSLPeerUnverifiedException, CertificateEncodingException {
    return secret.prove(
        ofCaller ? CALLER : CALLEE,
        greeting,
        calling ? nonce : theirs,
        calling ? theirs : nonce,
        calleeCertificate(context));
  }

  private byte[] calleeCertificate(ChannelHandlerContext context)
      throws SSLPeerUnverifiedException, CertificateEncodingException {
    SslHandler tls = context.pipeline().get(SslHandler.class);
    if (tls == null) {
      return new byte[0];
    }
    SSLSession session = tls.engine().getSession();
    Certificate[] chain = calling ? session.getPeerCertificates() : session.getLocalCertificates();
    return chain[0].getEncoded();
  }

  private static void send(ChannelHandlerContext context, byte[]... parts) {
    var _ = context.writeAndFlush(Unpooled.wrappedBuffer(parts), context.voidPromise());
  }
}
