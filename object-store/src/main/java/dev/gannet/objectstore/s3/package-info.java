/**
 * Owns objects in S3 and in servers that speak its protocol. Only this package uses the AWS SDK.
 */
package dev.gannet.objectstore.s3;
