package dev.gannet.objectstore.s3;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Optional;
import java.util.stream.Stream;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.auth.credentials.DefaultCredentialsProvider;
import software.amazon.awssdk.awscore.retry.AwsRetryStrategy;
import software.amazon.awssdk.core.checksums.RequestChecksumCalculation;
import software.amazon.awssdk.core.exception.SdkClientException;
import software.amazon.awssdk.http.apache5.Apache5HttpClient;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.regions.providers.AwsProfileRegionProvider;
import software.amazon.awssdk.regions.providers.AwsRegionProviderChain;
import software.amazon.awssdk.regions.providers.DefaultAwsRegionProviderChain;
import software.amazon.awssdk.regions.providers.SystemSettingsRegionProvider;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.S3ClientBuilder;

/**
 * Which server to ask, and as whom.
 *
 * @param endpoint a server other than Amazon's, which is given the bucket in the path
 */
public record S3Access(Optional<URI> endpoint, Region region, AwsCredentialsProvider credentials) {
  /** From the AWS SDK's usual variables, files and roles. */
  static S3Access fromEnvironment() {
    Optional<URI> endpoint =
        Stream.of("AWS_ENDPOINT_URL_S3", "AWS_ENDPOINT_URL")
            .map(System::getenv)
            .filter(url -> url != null && !url.isEmpty())
            .findFirst()
            .map(S3Access::parseEndpoint);
    return new S3Access(
        endpoint,
        endpoint.isPresent() ? regionOfOtherServer() : regionOfAmazon(),
        DefaultCredentialsProvider.builder().build());
  }

  static URI parseEndpoint(String url) {
    try {
      URI uri = new URI(url);
      if (url.matches("https?://[^@]+") && uri.getHost() != null) {
        return uri;
      }
    } catch (URISyntaxException ignored) {
      // Its message repeats the text, which may hold a secret.
    }
    throw SqlError.of(
        SqlState.CONFIG_FILE_ERROR, "AWS_ENDPOINT_URL must look like https://host:port");
  }

  private static Region regionOfAmazon() {
    try {
      return new DefaultAwsRegionProviderChain().getRegion();
    } catch (SdkClientException e) {
      throw SqlError.of(SqlState.CONFIG_FILE_ERROR, "no region is known for S3: set AWS_REGION")
          .causedBy(e);
    }
  }

  /** The region of the machine that we run on says nothing about such a server. */
  private static Region regionOfOtherServer() {
    return new AwsRegionProviderChain(
            new SystemSettingsRegionProvider(),
            new AwsProfileRegionProvider(),
            () -> Region.US_EAST_1)
        .getRegion();
  }

  /**
   * A client that tries each request once: {@link Requests} retries, as it also sees the bodies.
   */
  S3Client connect(S3Limits limits) {
    S3ClientBuilder builder =
        S3Client.builder()
            .region(region)
            .credentialsProvider(credentials)
            .forcePathStyle(endpoint.isPresent())
            // Our checksums go in headers, which more servers understand than the SDK's trailers.
            .requestChecksumCalculation(RequestChecksumCalculation.WHEN_REQUIRED)
            .serviceConfiguration(s3 -> s3.chunkedEncodingEnabled(false))
            .overrideConfiguration(
                calls ->
                    calls
                        .retryStrategy(AwsRetryStrategy.doNotRetry())
                        .apiCallAttemptTimeout(limits.attempt()))
            .httpClientBuilder(
                Apache5HttpClient.builder()
                    .maxConnections(Requests.THREADS)
                    .expectContinueEnabled(false)
                    .connectionTimeout(limits.silence())
                    .socketTimeout(limits.silence()));
    endpoint.ifPresent(builder::endpointOverride);
    return builder.build();
  }
}
