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

  <artifactId>gannet-deploy</artifactId>
  <description>The gannet command, wiring and end-to-end tests</description>

  <dependencies>
    <dependency>
      <groupId>dev.gannet</groupId>
      <artifactId>gannet-stateless-coordinator</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.gannet</groupId>
      <artifactId>gannet-elastic-executor</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.gannet</groupId>
      <artifactId>gannet-benchmarks</artifactId>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-simple</artifactId>
    </dependency>
    <dependency>
      <groupId>org.duckdb</groupId>
      <artifactId>duckdb_jdbc</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>net.hydromatic</groupId>
      <artifactId>sql-logic-test</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.gannet</groupId>
      <artifactId>gannet-test-support</artifactId>
    </dependency>
  </dependencies>

  <build>
    <finalName>gannet-deploy</finalName>
    <plugins>
      <plugin>
        <!-- Lists the jars for ./gannet. Peers such as DuckDB are on the class path of bench only. -->
        <artifactId>maven-dependency-plugin</artifactId>
        <version>3.11.0</version>
        <executions>
          <execution>
            <id>runtime</id>
            <phase>package</phase>
            <goals>
              <goal>build-classpath</goal>
            </goals>
            <configuration>
              <includeScope>runtime</includeScope>
              <outputFile>${project.build.directory}/runtime.classpath</outputFile>
            </configuration>
          </execution>
          <execution>
            <id>peers</id>
            <phase>package</phase>
            <goals>
              <goal>build-classpath</goal>
            </goals>
            <configuration>
              <includeScope>provided</includeScope>
              <outputFile>${project.build.directory}/peers.classpath</outputFile>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
