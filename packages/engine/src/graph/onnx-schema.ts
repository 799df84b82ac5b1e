import protobuf from 'protobufjs';

/** The part of `onnx.proto` that the builder writes. Field numbers are fixed by the ONNX standard. */
const SCHEMA = `
  syntax = "proto2";
  message Model { optional int64 irVersion = 1; optional Graph graph = 7; repeated OperatorSet operatorSets = 8; }
  message OperatorSet { optional string domain = 1; optional int64 version = 2; }
  message Graph {
    repeated Node nodes = 1; optional string name = 2; repeated Tensor initializers = 5;
    repeated Value inputs = 11; repeated Value outputs = 12;
  }
  message Node {
    repeated string inputs = 1; repeated string outputs = 2; optional string name = 3; optional string operator = 4;
    repeated Attribute attributes = 5; optional string domain = 7;
  }
  message Attribute {
    optional string name = 1; optional float float = 2; optional int64 integer = 3; optional bytes text = 4;
    optional Graph graph = 6; repeated int64 integers = 8; optional int32 type = 20;
  }
  message Tensor {
    repeated int64 dimensions = 1; optional int32 type = 2; optional string name = 8; optional bytes data = 9;
    repeated Entry external = 13; optional int32 location = 14;
  }
  message Entry { optional string key = 1; optional string value = 2; }
  message Value { optional string name = 1; optional ValueType type = 2; }
  message ValueType { optional TensorType tensor = 1; }
  message TensorType { optional int32 element = 1; }
`;

export const ELEMENT_TYPES = { float32: 1, uint8: 2, int8: 3, int32: 6, int64: 7, bool: 9, float16: 10 } as const;
export const ATTRIBUTE_TYPES = { float: 1, integer: 2, text: 3, graph: 5, integers: 7 } as const;
export const EXTERNAL_LOCATION = 1;

export type ElementType = keyof typeof ELEMENT_TYPES;

let modelType: protobuf.Type | undefined;

/** The bytes of an `.onnx` file that holds this graph. */
export function encodeModel(graph: object): Uint8Array {
  const operatorSets = [
    { domain: '', version: 20 },
    { domain: 'com.microsoft', version: 1 },
  ];
  modelType ??= protobuf.parse(SCHEMA).root.lookupType('Model');
  return modelType.encode({ irVersion: 9, graph, operatorSets }).finish();
}
