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

  <artifactId>gannet-core</artifactId>
  <description>SQL types, column vectors, errors, plans and control messages</description>

  <dependencies>
    <dependency>
      <groupId>io.netty</groupId>
      <artifactId>netty-handler</artifactId>
    </dependency>
    <dependency>
      <groupId>org.roaringbitmap</groupId>
      <artifactId>RoaringBitmap</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.gannet</groupId>
      <artifactId>gannet-test-support</artifactId>
    </dependency>
  </dependencies>
</project>
