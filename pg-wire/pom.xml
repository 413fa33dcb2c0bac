<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
    xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.gannet</groupId>
    <artifactId>gannet</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>gannet-pg-wire</artifactId>
  <description>PostgreSQL's messages, login and value encodings</description>

  <dependencies>
    <dependency>
      <groupId>dev.gannet</groupId>
      <artifactId>gannet-functions</artifactId>
    </dependency>
    <dependency>
      <groupId>io.netty</groupId>
      <artifactId>netty-codec-base</artifactId>
    </dependency>
    <dependency>
      <groupId>com.ongres.scram</groupId>
      <artifactId>scram-common</artifactId>
    </dependency>
  </dependencies>
</project>
